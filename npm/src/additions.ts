// Types for our additions, laid over the standard's own in `webmcp-types`.
export type { WebMCP } from 'webmcp-types';

/** Asks the person something. `execute` and every interaction's callback receive one. */
export interface InteractionHandle {
  /** Aborts when the call is cancelled. */
  signal: AbortSignal;
  /** Runs `callback` when no other interaction is open, and resolves with its result. */
  requestUserInteraction<Result>(callback: (handle: InteractionHandle) => Result): Promise<Awaited<Result>>;
}

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- the standard's types live in this namespace
  namespace WebMCP {
    interface ToolExecuteCallbackOptions {
      requestUserInteraction: InteractionHandle['requestUserInteraction'];
    }

    interface Tool {
      /** The same object as `inputSchema`. */
      readonly parameters: object | null;
    }

    /** A tool as some tutorials write it. */
    interface AliasedTool extends Omit<ModelContextTool, 'inputSchema' | 'execute'> {
      parameters?: object;
      handler: ToolExecuteCallback;
    }

    interface ModelContext {
      registerTool(tool: AliasedTool, options?: ModelContextRegisterToolOptions): Promise<void>;
      /** Takes the input as JSON text. */
      executeTool(tool: Tool, input: string, options?: ModelContextExecuteToolOptions): Promise<string>;
      /** Calls the tool of that name, and resolves with the parsed result, or its text where it is not JSON. */
      callTool(name: string, input?: object | string, options?: ModelContextExecuteToolOptions): Promise<unknown>;
      requestUserInteraction: InteractionHandle['requestUserInteraction'];
      /** Unregisters a script tool of this document. The standard way is to abort its signal. */
      unregisterTool(name: string): void;
      /** Replaces all script tools of this document. */
      provideContext(options?: { tools?: (ModelContextTool | AliasedTool)[] }): void;
      /** Unregisters all script tools of this document. */
      clearContext(): void;
    }
  }

  interface Navigator {
    /** The same object as `document.modelContext`. */
    readonly modelContext?: WebMCP.ModelContext;
  }

  interface SubmitEvent {
    /** Whether this submission belongs to a call of the form's tool. */
    readonly agentInvoked: boolean;
    /** Answers that call. Call `preventDefault()` first. */
    respondWith(answer: unknown): void;
  }
}

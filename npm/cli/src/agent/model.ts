// A model behind any endpoint that speaks OpenAI's chat completions.
import OpenAI from 'openai';
import type { Model } from './loop.js';
import { Failure, lineOf } from '../failure.js';

export function endpointModel(model: string, baseURL?: string): Model {
  // OpenAI's settings go together. An endpoint named on the command line is someone else's, and gets none of them.
  const apiKey = process.env.WEBMCP_API_KEY || (baseURL ? undefined : process.env.OPENAI_API_KEY);
  if (!apiKey && !baseURL && !process.env.OPENAI_BASE_URL) throw new Failure('No model endpoint is set. Give --base-url, or set OPENAI_API_KEY.');
  const client = new OpenAI({ baseURL, apiKey: apiKey || 'none', ...(baseURL && { organization: null, project: null }) });

  return async (request) => {
    const completion = await client.chat.completions.create({ model, ...request }).catch((error) => {
      if (error instanceof OpenAI.APIConnectionError) throw new Failure(`Cannot reach the model at ${client.baseURL}: ${lineOf(error)}`);
      const advice = apiKey || ![400, 401, 403].includes(error.status) ? '' : ' (no key was sent; WEBMCP_API_KEY gives one)';
      throw new Failure(`The model's endpoint refused the request: ${lineOf(error)}${advice}`);
    });
    const message = completion?.choices?.[0]?.message;
    if (!message) throw new Failure(`${client.baseURL} did not answer with a chat completion.`);
    return message;
  };
}

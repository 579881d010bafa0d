// Our JavaScript shell, which has to convert arguments, over an engine that checks and keeps nothing.
import { install } from '/shell/shell.js';

const [waiting, { port1, port2 }] = [[], new MessageChannel()];
port1.onmessage = () => {
  for (const request of waiting.splice(0)) {
    document.modelContext.dispatchEvent(new Event('toolchange'));
    request.resolve();
  }
};
const engine = (request) => waiting.push(request) === 1 && port2.postMessage(0);
install(async () => () => engine);

// What nine shopping tasks cost an agent: with the shop's tools, and with accessibility snapshots.
// Scripted by default; `--model NAME [--base-url URL]` has a real model drive both, and `--task KEY` picks tasks.
import { parseArgs } from 'node:util';
import { endpointModel } from '../../npm/cli/dist/agent/model.js';
import { launch } from '../support/browser.mjs';
import { startShop } from '../support/shop.mjs';
import { median, printTable } from './report.mjs';
import { attempt, INTERFACES } from './tasks/attempt.mjs';
import { scriptedModel } from './tasks/scripts.mjs';
import { TASKS } from './tasks/tasks.mjs';

const FIGURES = ['actions', 'tokens', 'ms'];
const TARGETS = ['9 of 9', 'at most 2', 'at most 4,700'];

export default async function (args) {
  const options = { model: { type: 'string' }, 'base-url': { type: 'string' }, task: { type: 'string', multiple: true, default: Object.keys(TASKS) } };
  const { values } = parseArgs({ args, options });
  for (const key of values.task) if (!Object.hasOwn(TASKS, key)) throw new Error(`There is no task "${key}". Choose from: ${Object.keys(TASKS).join(', ')}.`);
  const realModel = values.model && endpointModel(values.model, values['base-url']);

  const [shop, browser] = await Promise.all([startShop(), launch()]);
  const runs = Object.fromEntries(Object.keys(INTERFACES).map((name) => [name, []]));
  try {
    for (const key of values.task) {
      for (const [name, via] of Object.entries(INTERFACES)) {
        const run = await attempt({ browser, shop, task: TASKS[key], via, model: realModel || scriptedModel(via.scripts[key]) });
        if (run.failure) console.error(`${key}, with ${name}: ${run.failure}`);
        runs[name].push(run);
      }
    }
  } finally {
    await Promise.all([browser.close(), shop.close()]);
  }

  const driver = realModel ? `driven by ${values.model}` : 'scripted: shortest paths, no model';
  const header = Object.keys(runs).flatMap((name) => ['done', ...FIGURES].map((figure) => `${name[0].toUpperCase()}${name.slice(1)}: ${figure}`));
  const across = (cells) => Object.values(runs).flatMap(cells);
  printTable(
    `Tasks at Comet Goods (${driver}; o200k tokens sent over all steps)`,
    ['Task', ...header],
    [
      ...values.task.map((key, index) => [TASKS[key].title, ...across((all) => [all[index].success ? 'yes' : 'no', ...FIGURES.map((figure) => all[index][figure])])]),
      ['Median', ...across((all) => [`${all.filter((run) => run.success).length} of ${all.length}`, ...FIGURES.map((figure) => median(all.map((run) => run[figure])))])],
      ['Target', ...header.map((_, index) => TARGETS[index])],
    ],
  );
}

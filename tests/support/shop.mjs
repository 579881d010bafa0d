// Comet Goods for one test: the built server on a free port, with a database of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import sqlite from 'node-sqlite3-wasm';
import { TARGET } from './site.mjs';

export const SERVER = join(TARGET, 'debug/comet-server');

/**
 * Resolves `{ origin, sql, cart, orders, stop, start, close }`. `stop` and `start` keep the port and the data.
 * The database is read from its file, so do that between requests, not during one.
 */
export async function startShop() {
  const folder = mkdtempSync(join(tmpdir(), 'comet-goods-'));
  const database = join(folder, 'shop.sqlite');
  let server;

  const shop = {
    origin: undefined,
    database,
    async start() {
      const port = shop.origin ? new URL(shop.origin).port : '0';
      server = spawn(SERVER, ['--port', port, '--database', database], { stdio: ['ignore', 'pipe', 'inherit'] });
      await once(server, 'spawn').catch((cause) => {
        throw new Error('The shop is not built: run `cargo build -p comet-server`', { cause });
      });
      for await (const line of createInterface(server.stdout)) return (shop.origin = new URL(line.match(/http\S+/)).origin);
      throw new Error('The shop ended before it was listening');
    },
    async stop() {
      if (server.kill('SIGKILL')) await once(server, 'exit');
    },
    async close() {
      process.off('exit', abandon);
      await shop.stop();
      rmSync(folder, { recursive: true, force: true });
    },
    /** Runs one statement, and returns its rows. */
    sql(statement, ...values) {
      const connection = new sqlite.Database(database, { fileMustExist: true });
      try {
        return connection.all(statement, values);
      } finally {
        connection.close();
      }
    },
    /** What is in every session's cart, such as `{ p1: 2, 'p15-m-navy': 1 }`. */
    cart: () => Object.fromEntries(shop.sql('SELECT variant, sum(quantity) AS n FROM cart_lines GROUP BY variant').map(({ variant, n }) => [variant, n])),
    /** Each order as `{ number, cents, items }`, with `items` as in `cart`. */
    orders: () =>
      shop
        .sql('SELECT number, sum(quantity * cents) AS cents, json_group_object(variant, quantity) AS items FROM order_lines GROUP BY number')
        .map((order) => ({ ...order, items: JSON.parse(order.items) })),
  };

  const abandon = () => server.kill('SIGKILL');
  process.on('exit', abandon);
  await shop.start();
  return shop;
}

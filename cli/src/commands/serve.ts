import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { command, Refusal } from "../command.js";
import { DEFAULT_PORT } from "../options.js";

export const serve = command({
  summary: "Serve the playground on this machine.",
  usage: ["[--port N] [--host ADDRESS]"],
  operands: [0, 0],
  options: {
    port: { value: "N", help: `${DEFAULT_PORT} unless given; 0 takes any free port.` },
    host: { value: "ADDRESS", help: "The address to listen on; 127.0.0.1 unless given." },
  },
  async run(_, { port = String(DEFAULT_PORT), host = "127.0.0.1" }) {
    if (!/^\d+$/.test(port) || Number(port) > 65535)
      throw new Refusal("--port must be a number from 0 to 65535.");
    // Loaded here, so that no other command waits for them.
    const [{ createServer }, { default: sirv }] = await Promise.all([import("node:http"), import("sirv")]);
    // The files are public, and a page on another origin needs this header to embed them.
    const files = sirv(fileURLToPath(new URL("../site", import.meta.url)), {
      dev: true,
      etag: true,
      setHeaders: (response) => response.setHeader("Access-Control-Allow-Origin", "*"),
    });
    const server = createServer(files).listen(Number(port), host);
    await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
      throw new Refusal(
        error.code === "EADDRINUSE" ? `Port ${port} is in use. Choose another with --port.` : error.message,
      );
    });
    console.log(
      `Avro Playground is at http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/`,
    );
    return 0;
  },
});

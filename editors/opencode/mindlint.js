// OpenCode has plugins where other harnesses have hooks. This one hands its events to `mindlint hook`.
// Copy it to .opencode/plugins/mindlint.js. mindlint must be on PATH.

import { execFile } from "node:child_process";

const WRITING_TOOLS = ["write", "edit", "multiedit", "patch", "apply_patch"];

export const Mindlint = async ({ client, directory }) => {
  // What mindlint has to tell the agent. If it fails or is missing, that is nothing.
  const ask = (name, session, fields) =>
    new Promise((resolve) => {
      const child = execFile("mindlint", ["hook"], { cwd: directory, timeout: 60_000 }, (error, stdout, stderr) =>
        resolve(error?.code === 2 ? stderr : ""),
      );
      child.stdin?.on("error", () => {});
      child.stdin?.end(JSON.stringify({ hook_event_name: name, session_id: session, cwd: directory, ...fields }));
    });
  const subagents = new Set();
  const held = new Set();
  const failed = new Set();

  return {
    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      if (!WRITING_TOOLS.includes(tool)) return;
      const text = await ask("tool.execute.before", sessionID, { tool_name: tool, tool_input: args });
      if (text) throw new Error(text);
    },
    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      if (!WRITING_TOOLS.includes(tool)) return;
      const text = await ask("tool.execute.after", sessionID, { tool_name: tool, tool_input: args });
      if (text) result.output += `\n\n${text}`;
    },
    event: async ({ event: { type, properties } }) => {
      const id = properties?.sessionID ?? properties?.info?.id;
      if (type === "session.created" && properties.info?.parentID) subagents.add(id);
      else if (type === "session.created") await ask(type, id);
      else if (type === "session.error") failed.add(id); // also when the user interrupts
      else if (type === "session.idle" && !subagents.has(id)) {
        const status = failed.delete(id) ? "error" : "completed";
        const text = await ask(type, id, { status, stop_hook_active: held.delete(id) });
        if (!text) return;
        held.add(id);
        await client.session.prompt({ path: { id }, body: { parts: [{ type: "text", text }] } });
      }
    },
  };
};

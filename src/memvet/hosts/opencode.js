// Written by `memvet setup`. It passes OpenCode's events to `memvet hook opencode`, which decides everything.
import { execFile } from "node:child_process"

const { command: [program, ...args], environment } = SETTINGS
const TOOLS = new Set(TOOL_NAMES)

export const Memvet = async ({ client, directory }) => {
  const openings = new Map()
  const parents = new Map()
  const notes = new Map()

  // A hook that fails says nothing, and so stops nothing.
  const run = (payload) =>
    new Promise((resolve) => {
      const options = { env: { ...process.env, ...environment }, timeout: 10_000, windowsHide: true }
      const child = execFile(program, args, options, (_, output) => {
        try {
          resolve(JSON.parse(output))
        } catch {
          resolve({})
        }
      })
      child.stdin.on("error", () => {}).end(JSON.stringify(payload))
    })

  const parentOf = async (id) => {
    if (!parents.has(id)) {
      const session = await client.session.get({ path: { id } }).catch(() => undefined)
      parents.set(id, session?.data?.parentID)
    }
    return parents.get(id)
  }

  const ask = async (event, id, fields) => {
    const parent = await parentOf(id)
    const from = parent ? { session_id: parent, agent_id: id } : { session_id: id }
    const answer = await run({ hook_event_name: event, cwd: directory, ...from, ...fields })
    if (answer.systemMessage) {
      client.tui.showToast({ body: { message: answer.systemMessage, variant: "info" } }).catch(() => {})
    }
    return answer.hookSpecificOutput ?? {}
  }

  const open = async (id, source) => {
    const event = (await parentOf(id)) ? "SubagentStart" : "SessionStart"
    openings.set(id, (await ask(event, id, { source })).additionalContext)
  }

  return {
    event: async ({ event }) => {
      if (event.type === "session.compacted") await open(event.properties.sessionID, "compact")
    },
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      if (openings.get(sessionID)) system.push(openings.get(sessionID))
    },
    "chat.message": async ({ sessionID }, { message, parts }) => {
      if (!openings.has(sessionID)) await open(sessionID, "startup")
      // Attached files come as synthetic parts.
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      if (!typed.length) return
      const prompt = typed.map((part) => part.text).join("\n")
      const { additionalContext: text } = await ask("UserPromptSubmit", sessionID, { prompt })
      const id = `${parts.at(-1).id}m`
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", synthetic: true, text })
    },
    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      if (!TOOLS.has(tool)) return
      const answer = await ask("PreToolUse", sessionID, { tool_name: tool, tool_input: args })
      if (answer.permissionDecision === "deny") throw new Error(answer.permissionDecisionReason)
      if (answer.additionalContext) notes.set(callID, answer.additionalContext)
    },
    "tool.execute.after": async ({ callID }, result) => {
      if (notes.has(callID)) result.output += `\n\n${notes.get(callID)}`
      notes.delete(callID)
    },
  }
}

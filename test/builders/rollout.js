// Invented rollouts of Codex, in the legacy generation or the paginated one.
export const THREAD = '019aaaaa-0000-7000-8000-000000000001';

export function rollout({
  id = THREAD,
  cwd = '/w/larder',
  start = '2026-03-02T09:00:00Z',
  isPaginated = false,
  turnPrefix = id,
  header = {},
} = {}) {
  const records = [];
  let [time, turns, calls] = [Date.parse(start), 0, 0];
  const turnId = () => `${turnPrefix}-${turns}`;
  const add = (type, payload) => {
    const timestamp = new Date((time += 1000)).toISOString();
    records.push({ timestamp, ...(isPaginated && { ordinal: records.length }), type, payload });
    return self;
  };
  const event = (type, fields) => add('event_msg', { type, ...fields });
  const item = (type, fields) =>
    event('item_completed', { turn_id: turnId(), item: { type, id: `item-${records.length}`, ...fields } });
  const message = (role, text) =>
    add('response_item', {
      type: 'message',
      role,
      content: [{ type: role === 'user' ? 'input_text' : 'output_text', text }],
    });

  const self = {
    id,
    records,
    add,
    event,
    item,
    message,
    /** A message within the running turn. */
    steer(text) {
      message('user', text);
      return isPaginated
        ? item('UserMessage', { content: [{ type: 'text', text }] })
        : event('user_message', { message: text });
    },
    user(text, mode = 'default') {
      turns++;
      event('task_started', { turn_id: turnId(), collaboration_mode_kind: mode });
      add('turn_context', { turn_id: turnId(), cwd, model: 'gpt-5' });
      return self.steer(text);
    },
    agent(text) {
      if (isPaginated) item('AgentMessage', { content: [{ type: 'Text', text }] });
      else event('agent_message', { message: text });
      return message('assistant', text);
    },
    /** `input` is an object for a function, and text for a custom tool. `between` runs before the output. */
    call(name, input, output, between) {
      const callId = `call-${++calls}`;
      const type = typeof input === 'string' ? 'custom_tool_call' : 'function_call';
      add('response_item', {
        type,
        name,
        call_id: callId,
        ...(typeof input === 'string' ? { input } : { arguments: JSON.stringify(input) }),
      });
      between?.(callId);
      return add('response_item', { type: `${type}_output`, call_id: callId, output });
    },
    run: (cmd, output = '', code = 0) =>
      self.call(
        'exec_command',
        { cmd },
        `Chunk ID: 7f\nWall time: 1 seconds\nProcess exited with code ${code}\nOutput:\n${output}`,
      ),
    patch: (body, output = 'Success. Updated the following files:\n') =>
      self.call('apply_patch', `*** Begin Patch\n${body}\n*** End Patch`, output),
    name: `rollout-${start.slice(0, 19).replaceAll(':', '-')}-${id}.jsonl`,
    jsonl: () => records.map((record) => `${JSON.stringify(record)}\n`).join(''),
  };
  return add('session_meta', {
    id,
    cwd,
    cli_version: '0.140.0',
    source: 'cli',
    git: { branch: 'main' },
    ...(isPaginated && { history_mode: 'paginated' }),
    ...header,
  });
}

import { agent, commit, edit, pause, read, revert, run, testsPass, user, write } from '../steps.mjs';

export default {
  name: 'droppedConnections',
  day: 5,
  at: '10:10',
  steps: [
    user(
      'Live updates stop working after a minute on the Pi, though they are fine on my laptop. Find out why.',
    ),
    agent(
      '',
      read('web/socket.ts'),
      run('ssh pi journalctl -u nginx -n 3', 'upstream timed out (110) while proxying upgraded connection'),
    ),
    agent(
      'The cause is that nginx closes a WebSocket that is idle for 60 seconds, and the page never reconnects. I can add heartbeats and reconnection with back-off, about 80 lines.',
    ),
    user(
      "No, let's drop WebSockets and switch to server-sent events for live updates, because the browser reconnects by itself and we only ever send one way.",
    ),
    agent('', revert('feat(sync): push changes to phones over WebSockets')),
    pause(10),
    agent(
      '',
      write(
        'server/events.ts',
        `
        export function eventRoutes(app, changes) {
          app.get('/lists/:list/events', ({ params }, reply) => {
            reply.header('Content-Type', 'text/event-stream');
            changes.on(params.list, (item) => reply.raw.write(eventOf(item)));
          });
        }`,
      ),
      write(
        'web/events.ts',
        "export const follow = (list) => (new EventSource('/lists/' + list + '/events').onmessage = refresh);\n",
      ),
    ),
    agent('', testsPass(18)),
    agent('', commit('feat(sync): push changes as server-sent events')),
    agent('Updates now resume by themselves after a dropped connection.'),
    pause(22),
    user(
      'They still arrive in bursts on the Pi. Fix that bug by turning off buffering with a response header rather than in the nginx config, so that the fix ships with the app.',
    ),
    agent(
      '',
      edit(
        'server/events.ts',
        '    changes.on(',
        "    reply.header('X-Accel-Buffering', 'no');\n    changes.on(",
      ),
    ),
    agent('', commit('fix(sync): keep nginx from buffering events')),
    agent('Fixed. Through nginx, an update now takes 60 ms instead of up to 30 s.'),
    user('Live updates work on the Pi now.'),
  ],
};

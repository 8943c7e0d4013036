import { JOBS, type Jobs } from '../../client/jobs.ts';

addEventListener('message', ({ data: { name, input } }: MessageEvent<{ name: keyof Jobs; input: never }>) => {
  postMessage({ result: JOBS[name](input, (done) => postMessage({ done })) });
});

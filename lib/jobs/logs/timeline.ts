import type { Purpose } from '../../engine/crawlers/types.ts';
import { DAY, HOUR } from '../../net/snapshot/freshness.ts';
import type { LogReport } from './report.ts';

const MOST_HOURS = 100_000;
const MOST_STEPS = 100;

type Requests = Partial<Record<Purpose, number>>;

/** Requests by hour and purpose. */
export class Timeline {
  private readonly hours = new Map<number, Map<Purpose, number>>();

  add(time: number, purpose: Purpose, amount: number): void {
    const hour = Math.floor(time / HOUR);
    if (!this.hours.has(hour) && this.hours.size < MOST_HOURS) this.hours.set(hour, new Map());
    const requests = this.hours.get(hour);
    requests?.set(purpose, (requests.get(purpose) ?? 0) + amount);
  }

  /** In at most a hundred steps. */
  between(from: number | null, to: number | null): LogReport['timeline'] {
    const span = (to ?? 0) - (from ?? 0);
    const stepMs =
      [HOUR, 6 * HOUR].find((step) => span / step < MOST_STEPS) ?? Math.ceil(span / DAY / MOST_STEPS) * DAY;
    const start = Math.floor((from ?? 0) / stepMs);
    const steps = Array.from(
      { length: to === null ? 0 : Math.floor(to / stepMs) - start + 1 },
      (_, index) => ({
        from: (start + index) * stepMs,
        requests: {} as Requests,
      }),
    );
    for (const [hour, counts] of this.hours) {
      const { requests = {} } = steps[Math.floor((hour * HOUR) / stepMs) - start] ?? {};
      for (const [purpose, amount] of counts) requests[purpose] = (requests[purpose] ?? 0) + amount;
    }
    return { stepMs, steps };
  }
}

/** Dual averaging of the log step size (Hoffman and Gelman, 2014), with Stan's constants. */

const SHRINKAGE = 0.05;
const DELAY = 10;
const DECAY = 0.75;

export class StepSizeTuner {
  private updates = 0;
  private shortfall = 0;
  private logStep: number;
  private logAverage: number;
  private readonly logCenter: number;

  constructor(
    first: number,
    private readonly targetAcceptance: number,
  ) {
    this.logStep = this.logAverage = Math.log(first);
    // Stan centres on ten times the first step size; on a whitened density that one is already about right.
    this.logCenter = this.logStep;
  }

  /** The step size to try next. */
  get trial(): number {
    return Math.exp(this.logStep);
  }

  /** The step size to keep once tuning ends. */
  get settled(): number {
    return Math.exp(this.logAverage);
  }

  update(acceptance: number): void {
    this.updates++;
    this.shortfall += (this.targetAcceptance - acceptance - this.shortfall) / (this.updates + DELAY);
    this.logStep = this.logCenter - (this.shortfall * Math.sqrt(this.updates)) / SHRINKAGE;
    this.logAverage += (this.logStep - this.logAverage) * this.updates ** -DECAY;
  }
}

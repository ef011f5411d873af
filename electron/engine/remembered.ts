/** The last answer about each subject, for as long as the subject lives. A failure is forgotten, and so tried again. */
export class Remembered<Subject extends object, Value> {
  private readonly last = new WeakMap<Subject, { key: string; answer: Promise<Value> }>();

  /** `key` stands for all else that the answer depends on. */
  get(subject: Subject, key: string, work: () => Promise<Value>): Promise<Value> {
    const known = this.last.get(subject);
    if (known?.key === key) return known.answer;
    const answer = work();
    this.last.set(subject, { key, answer });
    answer.catch(() => this.last.get(subject)?.answer === answer && this.last.delete(subject));
    return answer;
  }
}

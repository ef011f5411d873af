import { z } from 'zod';
import type { Outcome, Warning } from '../../core/problem';
import { COLUMN_KINDS } from '../../core/work/reading';
import { stepSchema } from '../../core/work/step';
import { taskSchema } from '../../core/work/task';
import { modelTermSchema } from '../../core/work/term';
import { modelSchema } from '../../core/work/work';

// Zod would otherwise try `eval`, which a page's content security policy refuses.
z.config({ jitless: true });

/** A schema for the reply to each call; the type checker sees that none is forgotten. */
export type Replies<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: never) => infer Reply ? z.ZodType<Awaited<Reply>> : never;
};

/** `subject` names the message, and starts a sentence. */
export function checked<Value>(schema: z.ZodType<Value>, message: unknown, subject: string): Value {
  const { success, data, error } = schema.safeParse(message);
  if (success) return data;
  const [{ path, message: fault }] = error.issues;
  throw new Error(`${subject} is malformed${path.length > 0 ? ` at ${path.join('.')}` : ''}. ${fault}`);
}

export const text = z.string();
export const texts = z.array(text);
export const index = z.int().min(0);

export const warningSchema: z.ZodType<Warning> = z.object({
  code: text,
  message: text,
  remedy: z
    .object({
      label: text,
      settings: modelSchema.shape.settings.optional(),
      term: modelTermSchema.optional(),
      task: taskSchema.partial().optional(),
      leaveOut: z.object({ features: texts, classes: texts }).partial().optional(),
      classOrder: texts.optional(),
      step: stepSchema.optional(),
      kind: z.object({ column: text, kind: z.enum(COLUMN_KINDS) }).optional(),
      mergeCase: texts.optional(),
    })
    .optional(),
  column: text.optional(),
  note: z.literal(true).optional(),
});

export function outcomeOf<Value>(value: z.ZodType<Value>): z.ZodType<Outcome<Value>> {
  return z.discriminatedUnion('ok', [
    z.object({ ok: z.literal(true), value }),
    z.object({ ok: z.literal(false), problem: warningSchema }),
  ]);
}

import type { Bridge, MainApi, MainReply, Preload } from '@shared/queries/protocol';
import { checked } from '@shared/queries/schemas/common';
import { commandSchema, MAIN_REPLIES } from '@shared/queries/schemas/main';
import { sourceSchema } from '@shared/core/work/work';

/** Checks all that main sends. The preload could, but loading the schemas there too would slow every start. */
export function checkedBridge(preload: Preload): Bridge {
  return {
    async call<Name extends keyof MainApi>(
      name: Name,
      ...args: Parameters<MainApi[Name]>
    ): Promise<MainReply<Name>> {
      const reply = await preload.call(name, args);
      return checked<unknown>(MAIN_REPLIES[name], reply, `The reply to ${name}`) as MainReply<Name>;
    },
    droppedSource: async (file) =>
      checked(sourceSchema.nullable(), await preload.droppedSource(file), 'The reply about a dropped file'),
    onCommand: (listener) =>
      preload.onCommand((message) => {
        const { data: command } = commandSchema.safeParse(message);
        if (command) listener(command);
      }),
    connectEngine: () => preload.connectEngine(),
  };
}

import { z } from 'zod';
import { infoOf, MODELS } from '@shared/models/registry';
import type { EngineApi } from '@shared/queries/protocol';
import type { Query } from '@shared/queries/query';
import { QUERIES, QUERY_NAMES } from '@shared/queries/registry';
import { checked } from '@shared/queries/schemas/common';
import { firstRows } from '../read/first-rows';
import { cancellation } from '../threads/cancellation';
import { changeTable } from './changing';
import { open, recover } from './opening';
import { hasSameColumns, previewReplacement, replaceTable } from './replacing';
import { exportTable, save } from './saving';
import type { Session } from './session';

/** What the window may call. */
export function engineApi(session: Session): EngineApi {
  const { folder, queue } = session;
  return {
    open: (file, first) => open(session, file, first),
    changeTable: (change) => changeTable(session, change),
    hasSameColumns: (source) => hasSameColumns(session, source),
    previewReplacement: (wanted) => previewReplacement(session, wanted),
    replaceTable: (wanted) => replaceTable(session, wanted),
    forgetReplacement: () => session.candidates.clear(),
    save: (file, stamp) => save(session, file, stamp),
    recover: (work) => recover(session, work),

    async firstRows({ source, reading }) {
      // The source inside a project has no file but its copy.
      const path = folder.hasCopy(source) ? folder.copyOf(source) : await session.pathOf(source, 'read');
      const draft = await folder.draftOf(source.id).catch(() => null);
      return draft === null ? null : firstRows(path, reading, `${draft}-start`);
    },
    exportTable: (wanted, target) => exportTable(session, wanted, target),
    cancelOpening: () => queue.cancel('open'),
    cancelFileWork() {
      queue.cancelRunning();
      session.exports.cancel();
      session.held?.answers.cancelPredicting();
    },

    catalogue: () => MODELS.map(infoOf),
    sync: (work, revision) => session.sync(work, revision),
    fit(model) {
      session.shown?.fit(model);
      session.sendStatus();
    },
    fitAll(seconds) {
      void session.shown?.fitAll(seconds);
      session.sendStatus();
    },
    cancel: (model) => session.shown?.cancel(model),

    async ask(name, args) {
      const query: Query<unknown, unknown> =
        QUERIES[checked(z.enum(QUERY_NAMES), name, 'The name of a query')];
      const space = session.shown;
      if (!space) throw cancellation();
      return space.answers.answer(query, checked(query.args, args, `The query ${name}`), space.context);
    },
  };
}

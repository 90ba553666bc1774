// Switches this tab to another learner, and discards the previous one's in-memory state.

import { address } from "../browser/address.js";
import { showNotice } from "../browser/notices.js";
import { encodeQuery, selectLinkedValues } from "../links/query.js";
import { activeLearner } from "../storage/learner.js";
import { closeOpenLabs, openLabs } from "./open-labs.js";

/** A teacher's assignment stays open, from its start. @param {Learner} learner */
export function switchLearner(learner) {
  const session = openLabs.get(address.lab)?.session;
  let query;
  if (session?.assignment) {
    const { lab, values, assignment } = session;
    const start = selectLinkedValues(lab.params, { ...values.defaults, ...assignment.start }, true);
    query = encodeQuery(lab.params, start, assignment);
  }
  closeOpenLabs();
  showNotice(undefined);
  activeLearner.replace(learner);
  address.restart(query);
}

import type * as native from "typescript/sync";
import { cast } from "../cast.js";
import type { Question } from "../checker.js";

/** Asks in as few round trips as it can. Each batch is spread into a call, and engines limit the number of arguments. */
export function askEach<Subject, Answer>(
  api: native.API,
  subjects: readonly Subject[],
  ask: (subject: Subject) => native.APIRequestGenerator<Answer>,
): Answer[] {
  const size = 10_000;
  return Array.from({ length: Math.ceil(subjects.length / size) }, (_, index) =>
    api.batch(...subjects.slice(index * size, (index + 1) * size).map(ask)),
  ).flat() as Answer[];
}

/** Keeps every answer. `askAll` gets the subjects that have none yet. */
export function remembered<Subject, Answer, Theirs>(
  askAll: (subjects: Theirs[]) => readonly unknown[],
): Question<Subject, Answer> {
  const answers = new Map<Subject, Answer>();
  function prime(subjects: readonly Subject[]): void {
    const open = [...new Set(subjects)].filter((subject) => !answers.has(subject));
    const replies = open.length > 0 ? askAll(cast(open)) : [];
    for (let index = 0; index < open.length; index++) answers.set(open[index] as Subject, replies[index] as Answer);
  }
  function ask(subject: Subject): Answer {
    const known = answers.get(subject);
    if (known !== undefined || answers.has(subject)) return known as Answer;
    const answer = askAll(cast([subject]))[0] as Answer;
    answers.set(subject, answer);
    return answer;
  }
  return Object.assign(ask, { prime });
}

/** Answers each subject by one of two ways, and still asks each way only once. */
export function either<Subject, Chosen extends Subject>(
  isChosen: (subject: Subject) => subject is Chosen,
  askChosen: (subjects: Chosen[]) => readonly unknown[],
  askOthers: (subjects: Exclude<Subject, Chosen>[]) => readonly unknown[],
): (subjects: Subject[]) => unknown[] {
  return (subjects) => {
    const chosen = subjects.filter(isChosen);
    const others = subjects.filter((subject) => !isChosen(subject));
    const ofChosen = chosen.length > 0 ? askChosen(chosen) : [];
    const ofOthers = others.length > 0 ? askOthers(cast(others)) : [];
    let [nextChosen, nextOther] = [0, 0];
    return subjects.map((subject) => (isChosen(subject) ? ofChosen[nextChosen++] : ofOthers[nextOther++]));
  };
}

// The terms of victory, as the server words them.
import type { JsonObject } from "@bufbuild/protobuf";
import { useLayoutEffect } from "preact/hooks";
import { RuleLink } from "../design/rule-link";
import { Store, useStore } from "../design/store";
import type { MatchInfo } from "../gen/bivouac/v1/api_pb";
import type { ScenarioInfo } from "../gen/bivouac/v1/scenario_pb";

/** For a form: what a side would play for, under the options chosen so far. */
export function useGoals(scenario: ScenarioInfo | undefined, _options: JsonObject) {
  return (side: string) => scenario?.sides.find(({ id }) => id === side)?.goal;
}

const onScreen = new Store<string | undefined>(undefined);

/** Makes these the terms that the panel and a rule's link give. `viewer` is a side's id, or anything else for none. */
export function useTermsOnScreen({ scenario }: MatchInfo, viewer: string): void {
  useLayoutEffect(() => {
    onScreen.set(scenario?.sides.find(({ id }) => id === viewer)?.goal);
    return () => onScreen.set(undefined);
  }, [scenario, viewer]);
}

/** For a panel: what the reader is playing for. */
export function GoalNote() {
  const goal = useStore(onScreen);
  if (!goal) return null;
  return (
    <p class="soft small">
      {goal} <RuleLink rule="B16" />
    </p>
  );
}

import { Choices, FormFailure, submitting } from "../app/forms";
import { useTask } from "../app/loading";
import { Button } from "../design/buttons";
import { useKept } from "../design/kept";
import { Notice } from "../design/notices";
import type { ClubInfo } from "../gen/bivouac/v1/clubs_pb";
import type { ClubSettings } from "./api";

const kinds = [
  { value: "open", label: "Open", note: "Anyone may look and watch, and anyone with an account may join." },
  { value: "invited", label: "By invitation", note: "Anyone may look and watch. Joining needs an invite link." },
  {
    value: "private",
    label: "Private",
    note: "Only members can find the club or see its games. Each player's name, rating and totals of wins and losses stay public.",
  },
] as const;

interface Props {
  /** Absent for a new club. */
  club?: ClubInfo;
  action: string;
  save(settings: ClubSettings): Promise<void>;
}

export function ClubForm({ club, action, save }: Props) {
  const [draft, setDraft] = useKept(`club-form.${club?.id ?? "new"}`, {
    name: club?.name ?? "",
    description: club?.description ?? "",
    kind: club?.private ? "private" : club?.inviteOnly ? "invited" : "open",
  });
  const { name, description, kind } = draft;
  const change = (part: Partial<typeof draft>) => setDraft({ ...draft, ...part });
  const { busy, failure, run } = useTask();
  const submit = async () => {
    await save({ name, description, private: kind === "private", inviteOnly: kind !== "open" });
    setDraft(undefined);
  };
  return (
    <form class="stack" onSubmit={submitting(() => run(submit))}>
      <label class="field">
        <span class="caption">Club name</span>
        <input class="input" required value={name} onInput={(event) => change({ name: event.currentTarget.value })} />
      </label>
      <label class="field">
        <span class="caption">About the club (optional)</span>
        <input
          class="input"
          value={description}
          onInput={(event) => change({ description: event.currentTarget.value })}
        />
      </label>
      <Choices
        legend="Who can see and join"
        choices={kinds}
        value={kind}
        onChange={(chosen) => change({ kind: chosen })}
      />
      {club && club.private !== (kind === "private") && (
        <Notice tone="warning">
          {club.private
            ? "Anyone will be able to see the members, and the games and their chat, the finished ones too."
            : "All the club's games, the finished ones too, will be hidden from anybody outside it."}
        </Notice>
      )}
      <FormFailure failure={failure} />
      <Button type="submit" kind="primary" disabled={busy}>
        {action}
      </Button>
    </form>
  );
}

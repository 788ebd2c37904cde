import { FormFailure } from "../app/forms";
import { useTask } from "../app/loading";
import { navigate } from "../app/router";
import { foretell } from "../consequences/api";
import { confirmForetold } from "../consequences/confirm";
import { Button } from "../design/buttons";
import { showNote } from "../design/notices";
import type { ClubInfo } from "../gen/bivouac/v1/clubs_pb";
import { NoticeSettings } from "../notices/settings";
import { type ClubSettings, clubs } from "./api";
import { ClubForm } from "./club-form";
import { Section } from "./parts";

function Leaving({ club }: { club: ClubInfo }) {
  const { busy, failure, run } = useTask();
  if (club.role === "owner" && club.members > 1) {
    return <p>To leave, first hand the club over to somebody on the Members tab.</p>;
  }
  const action = club.role === "owner" ? "Close the club" : "Leave the club";
  const leave = async () => {
    if (!(await confirmForetold(`${action}?`, action, foretell.leavingClub(club.id)))) return;
    await clubs.leave(club.id);
    navigate("/clubs");
  };
  return (
    <>
      <FormFailure failure={failure} />
      <div>
        <Button kind="danger" disabled={busy} onClick={() => run(leave)}>
          {action}
        </Button>
      </div>
    </>
  );
}

export function Settings({ club, changed }: { club: ClubInfo; changed(): void }) {
  const save = async (settings: ClubSettings) => {
    await clubs.change(club.id, settings);
    showNote("Saved.");
    changed();
  };
  return (
    <div class="club-columns">
      <div class="stack">
        {club.role === "owner" && (
          <Section title="The club">
            <ClubForm club={club} action="Save" save={save} />
          </Section>
        )}
        <Section title="Leaving">
          <Leaving club={club} />
        </Section>
      </div>
      <Section title="Notices">
        <NoticeSettings scope={{ kind: "club", id: club.id }} />
      </Section>
    </div>
  );
}

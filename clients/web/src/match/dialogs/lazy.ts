// Dialogs that few games open, and so are left out of a table's first load.
import { lazyDialog } from "../../app/routing";

export const HolidayDialog = lazyDialog(async () => (await import("../../conduct/holiday")).HolidayDialog);
export const SubstituteDialog = lazyDialog(async () => (await import("./substitute")).SubstituteDialog);

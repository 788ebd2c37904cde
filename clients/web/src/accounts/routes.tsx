import { ResumePage } from "../app/identity";
import { lazyPage, type Route } from "../app/routing";

const MePage = lazyPage(async () => (await import("./me-page")).MePage);
const AuthPage = lazyPage(async () => (await import("./auth-page")).AuthPage);
const RecoveryPage = lazyPage(async () => (await import("./link-pages")).RecoveryPage);
const ConfirmationPage = lazyPage(async () => (await import("./link-pages")).ConfirmationPage);

export const accountRoutes: readonly Route[] = [
  [/^\/me$/, () => <MePage />],
  [/^\/login$/, () => <AuthPage mode="login" />],
  [/^\/signup$/, () => <AuthPage mode="signup" />],
  [/^\/recover$/, (_, url) => <RecoveryPage key={url.hash} secret={url.hash.slice(1)} />],
  [/^\/confirm$/, (_, url) => <ConfirmationPage key={url.hash} secret={url.hash.slice(1)} />],
  [/^\/resume$/, (_, url) => <ResumePage key={url.hash} />],
];

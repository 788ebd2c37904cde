// Between a board's own messages and their wrappers in game.proto.
import { create } from "@bufbuild/protobuf";
import type { Answer, GameApi, Messages } from "../../board/interface";
import { clearToast, showRefusal } from "../../design/notices";
import { ignoreRepeats } from "../../design/repeats";
import { type Order, OrderSchema } from "../../gen/bivouac/v1/game_pb";
import type { Incoming } from "../../net/socket";
import type { MatchConnection, OrderInit } from "./connection";

export const endPhase: OrderInit = { kind: { case: "endPhase", value: {} } };
export const endForAll: OrderInit = { kind: { case: "endPhase", value: { forAll: true } } };
export const notReady: OrderInit = { kind: { case: "notReady", value: {} } };
export const undo: OrderInit = { kind: { case: "undo", value: {} } };
export const resign: OrderInit = { kind: { case: "resign", value: {} } };

function answerOf<T>(frame: Incoming, value: T | undefined | false): Answer<T> {
  if (value) return { value };
  return { refusal: frame.case === "refused" ? frame.value : { message: "The server had no answer to that." } };
}

export async function sendOrder(connection: MatchConnection, order: OrderInit): Promise<boolean> {
  clearToast();
  ignoreRepeats();
  const refusal = await connection.submit(order);
  if (refusal) showRefusal(refusal);
  return !refusal;
}

export async function preview(connection: MatchConnection, order: OrderInit): Promise<Answer<Messages["preview"]>> {
  const frame = await connection.ask((requestId) => ({ case: "preview", value: { requestId, order } }));
  return answerOf(frame, frame.case === "preview" && frame.value.preview?.game.value);
}

export async function askHint(connection: MatchConnection): Promise<Answer<Order>> {
  const frame = await connection.ask((requestId) => ({ case: "hint", value: { requestId } }));
  return answerOf(frame, frame.case === "hint" && frame.value.order);
}

/** The rule set's own order, unless it is one of the common ones. */
export function ownOrder(connection: MatchConnection, order: Order): Messages["order"] | undefined {
  return order.kind.case === connection.state.value.info.scenario?.rules ? order.kind.value : undefined;
}

export function gameApiOf(connection: MatchConnection): GameApi<Messages> {
  // A wrapper's field has the name of its rule set.
  const wrap = (value: Messages["order"]) =>
    create(OrderSchema, { kind: { case: connection.state.value.info.scenario?.rules, value } as Order["kind"] });
  return {
    async offers(unit) {
      const frame = await connection.ask((requestId) => ({ case: "offers", value: { requestId, unit } }));
      return answerOf(frame, frame.case === "offers" && frame.value.offers?.game.value);
    },
    preview: (order) => preview(connection, wrap(order)),
    async firePlan([...choices]) {
      const frame = await connection.ask((requestId) => ({ case: "firePlan", value: { requestId, choices } }));
      return answerOf(frame, frame.case === "firePlan" && frame.value.plan);
    },
    suggest: async () => (await connection.suggest()).flatMap((order) => ownOrder(connection, order) ?? []),
    submit: (order) => sendOrder(connection, wrap(order)),
    endPhase: () => sendOrder(connection, endPhase),
    undo: () => sendOrder(connection, undo),
  };
}

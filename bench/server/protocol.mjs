// The protocol's binary form, read from the .proto files.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { create, createFileRegistry, fromBinary, toBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";

const root = fileURLToPath(new URL("../..", import.meta.url));
const descriptors = execFileSync("node_modules/.bin/buf", ["build", "proto", "--exclude-source-info", "-o", "-"], {
  cwd: root,
});
const registry = createFileRegistry(fromBinary(FileDescriptorSetSchema, descriptors));
const schema = (name) => registry.getMessage(`bivouac.v1.${name}`);

export const decode = (name, bytes) => fromBinary(schema(name), bytes);

export const clientFrame = (kind, value) =>
  Buffer.from(toBinary(schema("ClientFrame"), create(schema("ClientFrame"), { kind: { case: kind, value } })));

const kinds = [];
for (const field of schema("ServerFrame").fields) kinds[field.number] = field.localName;

/** A frame is one field, so its first byte names it, and the load need not decode the rest. */
export const kindOf = (frame) => kinds[frame[0] >> 3];

import { LIMITS, type NewVersion, Refusal } from "@hilltop/contract";
import { languageNamed, languageOfPath, type Source } from "@hilltop/sandbox";
import { parseUpload, requireFewFiles, type UploadedFile } from "@hilltop/upload";
import type { FastifyRequest } from "fastify";

declare module "fastify" {
  interface FastifyRequest {
    /** The files of a multipart body. Its other fields become `body`. */
    uploads?: UploadedFile[];
  }
  interface FastifyContextConfig {
    takesForm?: boolean;
  }
}

const FILE_FIELD = /^(files?(\[\])?|source)$/;

/** The options of a route on which a user uploads a bot. A form may stand in for the JSON body. */
export const acceptingUploads = {
  config: { access: "user", takesForm: true } as const,
  bodyLimit: LIMITS.submissionBodyBytes,
  preValidation: readForm,
};

async function readForm(request: FastifyRequest): Promise<void> {
  if (!request.isMultipart()) return requireFewFiles(Object.keys(Object(Object(request.body).files)).length);
  const tooLarge = new Refusal(
    413,
    `An upload may have ${LIMITS.uploadBytes} bytes (8 MB) in ${LIMITS.sourceFiles} files.`,
    "file",
  );
  if (Number(request.headers["content-length"]) > LIMITS.uploadBytes + LIMITS.bodyBytes) throw tooLarge;

  const fields = new Map<string, unknown>();
  const uploads: UploadedFile[] = [];
  const limits = {
    fileSize: LIMITS.uploadBytes,
    files: LIMITS.sourceFiles,
    fields: 16,
    fieldSize: LIMITS.sourceBytes + 1,
  };
  let bytes = 0;
  try {
    for await (const part of request.parts({ limits, preservePath: true })) {
      if (part.type === "field") {
        // A browser sends the inputs that were left empty too. Only a description can be cleared that way.
        if (part.value !== "" || part.fieldname === "description") fields.set(part.fieldname, part.value);
        continue;
      }
      const content = await part.toBuffer();
      bytes += content.length;
      if (bytes > LIMITS.uploadBytes) throw tooLarge;
      if (!FILE_FIELD.test(part.fieldname))
        throw new Refusal(400, `Send files as \`file\`, not \`${part.fieldname}\`.`, "file");
      if (part.filename || content.length > 0) uploads.push({ path: part.filename || "bot", content });
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if ((error as { statusCode?: number }).statusCode === 413) throw tooLarge;
    throw new Refusal(400, `The form can't be read: ${(error as Error).message}`, "body");
  }
  if (fields.has("file"))
    throw new Refusal(400, "`file` must be a file. With curl, write -F file=@PATH.", "file");
  request.body = Object.fromEntries(fields);
  if (uploads.length > 0) request.uploads = uploads;
}

export function sourceOf({
  body,
  uploads,
}: {
  body: Pick<NewVersion, "language" | "source" | "files" | "entry">;
  uploads?: UploadedFile[];
}): Promise<Source> {
  const { language, entry, source, files } = body;
  if ([source, files, uploads].filter((given) => given !== undefined).length !== 1) {
    throw new Refusal(400, "Send one of `source`, `files` or, in a form, `file`.", "source");
  }
  if (source !== undefined && language === undefined) {
    throw new Refusal(
      400,
      "language: is required with `source`, which has no file name to tell it by.",
      "language",
    );
  }
  // JSON has no bytes, so a binary comes in base64.
  const isBinary = (path: string): boolean =>
    !!(files ? languageOfPath(path) : languageNamed(language ?? ""))?.magic;
  const texts = Object.entries(files ?? { bot: source ?? "" });
  const decoded = texts.map(([path, text]) => ({
    path,
    content: Buffer.from(text, isBinary(path) ? "base64" : "utf8"),
  }));
  return parseUpload({ files: uploads ?? decoded, language, entry });
}

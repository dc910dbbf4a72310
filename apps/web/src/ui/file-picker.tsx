import type { ComponentProps } from "react";

type Props = Pick<ComponentProps<"input">, "accept" | "multiple"> & {
  isForFolder?: boolean;
  onPick(files: File[]): void;
  children: string;
};

export function FilePicker({ isForFolder = false, onPick, children, ...input }: Props) {
  return (
    <label className="button">
      {children}
      <input
        {...input}
        {...(isForFolder && { webkitdirectory: "" })}
        className="unseen"
        type="file"
        onChange={({ target }) => {
          if (target.files?.length) onPick([...target.files]);
          // Otherwise choosing the same file again, after mending it, would do nothing.
          target.value = "";
        }}
      />
    </label>
  );
}

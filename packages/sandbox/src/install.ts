/** What a host installs to get a language, from Debian and from conda-forge. */
export interface Install {
  apt?: readonly string[];
  /** The name of a folder in `CONDA_ROOT`, and the arguments that install into it. */
  conda?: readonly [folder: string, packages: string];
}

export const CONDA_ROOT = "/opt/hilltop";

/** One command, for root, that installs all of these. It is empty if there is nothing to install. */
export function installCommand(installs: readonly Install[]): string {
  const packages = [...new Set(installs.flatMap(({ apt = [] }) => apt))];
  return [
    ...(packages.length > 0 ? [`apt-get install -y --no-install-recommends ${packages.join(" ")}`] : []),
    ...installs.flatMap(({ conda }) =>
      conda ? `micromamba create -y -p ${CONDA_ROOT}/${conda[0]} -c conda-forge ${conda[1]}` : [],
    ),
  ].join(" && ");
}

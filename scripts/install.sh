# shellcheck shell=bash
# `./dev install`. Sourced by ./dev, which sets $root, $build, $programs and $prefix.
#
# The programs' libraries go into private conda environments, called runtimes, in
# PREFIX/lib/fairsweep. They hold the very packages that the programs were built against. The trainer
# has one to itself, since for CUDA it is built in another environment.

# install_runtime KIND ENVIRONMENT FILE...: makes a runtime of those packages of ENVIRONMENT that
# the FILEs need, unless it exists, and prints its name. Its content decides that, so an upgrade
# never changes a library under a running program.
install_runtime() {
  local list=$stage/$1.txt name
  python -I "${root:?}/scripts/runtime_packages.py" "${@:2}" >"$list"
  # conda writes an environment's path into its files, so a prefix that has moved needs a new one.
  name=$1-$({ echo "$private" && cat "$list"; } | sha256sum | cut -c1-12)
  local runtime=$private/$name
  if [[ ! -e $runtime/.complete ]]; then
    echo "Installing the $1's libraries in $runtime" >&2
    # Copies, since a link would lead to the package cache, or share its permissions.
    CONDA_ALWAYS_COPY=true MAMBA_ALWAYS_COPY=true create_environment "$runtime" "$list"
    rm -rf "$runtime/include" "$runtime/share/man"
    find "$runtime" -name '*.a' -delete
    chmod -R a+rX,go-w "$runtime"
  fi
  touch "$runtime/.complete"
  echo "$name"
}

# Prints the libraries that the programs load, as files of an environment.
libraries_of() {
  local program
  for program; do "$patchelf" --print-needed "$program"; done | sed 's|^|lib/|'
}

# link_to_runtime NAME PROGRAM...
link_to_runtime() {
  local program
  for program in "${@:2}"; do
    # RPATH, unlike RUNPATH, comes before the LD_LIBRARY_PATH that a cluster's modules may set.
    "$patchelf" --force-rpath --set-rpath "\$ORIGIN/../lib/fairsweep/$1/lib" "$program"
  done
}

# Programs that were started before an upgrade go on using their runtime. So the last one stays, for
# the machines that share the prefix, and any that a process here is seen to use.
remove_old_runtimes() {
  local kind runtime
  for kind in service trainer; do
    find "$private/$kind"-* -maxdepth 1 -name .complete -printf '%T@ %h\n' | sort -rn |
      tail -n +3 | while read -r _ runtime; do
        grep -qsF "$runtime/" /proc/[0-9]*/maps || rm -rf "$runtime"
      done
  done
}

# Each file is renamed into place, which a running program survives.
move_staged_files() {
  local file
  rm -rf "$target/share/doc/fairsweep"
  (cd "$stage" && find bin share -type f) | while read -r file; do
    mkdir -p "$target/${file%/*}"
    chmod a+rX,go-w "$stage/$file"
    mv -fT "$stage/$file" "$target/$file"
  done
}

stage_component() {
  env -u DESTDIR cmake --install "${build:?}" --component "$1" --prefix "$stage" >/dev/null
}

# Sets $target and $for_cuda.
read_install_arguments() {
  local argument paths=()
  for argument; do
    if [[ $argument == --cuda ]]; then for_cuda=1; else paths+=("$argument"); fi
  done
  [[ ${#paths[@]} == 1 && ${paths[0]} == [^-]* ]] || die "usage: ./dev install [--cuda] PREFIX"
  target=$(realpath --canonicalize-missing -- "${paths[0]}")
  # conda's packages leave 255 bytes for the path of their environment.
  (($(wc -c <<<"$target") <= 200)) || die "PREFIX is too long: its path must be under 200 bytes"
}

install_programs() {
  local target for_cuda='' folder
  read_install_arguments "$@"
  local private=$target/lib/fairsweep
  local stage=$private/.staging
  # Before the build, which may take long.
  for folder in "$target/bin" "$target/share" "$private"; do
    if ! (umask 022 && mkdir -p "$folder") || [[ ! -w $folder ]]; then
      die "cannot write in $folder; choose a PREFIX of yours, such as ~/.local"
    fi
  done

  local patchelf trainer_environment=${prefix:?}
  patchelf=$(install_environment "$root/scripts/environment-install.yml")/bin/patchelf
  if [[ $for_cuda ]]; then
    build_targets fairsweep fairsweep-server fairsweep-worker
    trainer_environment=$(install_cuda_environment)
    build_cuda_trainer
  else
    build_targets "${programs[@]:?}"
  fi

  umask 022
  exec 8>"$private/.lock"
  flock 8
  rm -rf "$stage"
  stage_component service
  if [[ $for_cuda ]]; then
    cp "${cuda_build:?}/bin/fairsweep-trainer" "$stage/bin"
  else
    stage_component trainer
  fi

  local services=("$stage"/bin/fairsweep{,-server,-worker}) trainer=$stage/bin/fairsweep-trainer
  local files service_runtime trainer_runtime
  mapfile -t files < <(libraries_of "${services[@]}")
  service_runtime=$(install_runtime service "$prefix" bin/postgres "${files[@]}")
  mapfile -t files < <(libraries_of "$trainer")
  trainer_runtime=$(install_runtime trainer "$trainer_environment" "${files[@]}")
  link_to_runtime "$service_runtime" "${services[@]}"
  link_to_runtime "$trainer_runtime" "$trainer"

  # Programs that do not start must not replace ones that do. Through this link they find their
  # runtimes from where they are now.
  mkdir "$stage/lib"
  ln -s ../.. "$stage/lib/fairsweep"
  local program
  for program in "${services[@]}" "$trainer"; do "$program" --version >/dev/null; done

  ln -sfT "$service_runtime/bin" "$private/postgres"
  move_staged_files
  rm -rf "$stage"
  remove_old_runtimes
  echo "Installed $("$target/bin/fairsweep" --version) in $target/bin."
  [[ $(type -P fairsweep) -ef $target/bin/fairsweep ]] || echo "Next: put that folder first on PATH."
}

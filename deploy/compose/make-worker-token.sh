#!/usr/bin/env bash
# make-worker-token.sh ADMIN_TOKEN_FILE WORKER_TOKEN_FILE: makes the workers' token, unless the
# server knows the one that they have.
set -euo pipefail

admin=(fairsweep --token-file "$1")
name=compose-workers

# A worker may not list sweeps, and is told so only if its token is good.
if [[ $(fairsweep --token-file "$2" list 2>&1) == *"the role 'worker'"* ]]; then
  exit
fi
# A restored database may have another token of that name. Status 2 says that it has none.
"${admin[@]}" token revoke "$name" 2>/dev/null || (($? == 2))
"${admin[@]}" token create "$name" --role worker --output "$2" --force

// Builds the executables when npm installs or packs this checkout.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const run = (command) => execSync(command, { stdio: ['ignore', 'inherit', 'inherit'] });

// In a global install from git, as pre-commit makes, npm's global flag keeps the build tools out of the clone.
if (!existsSync('node_modules/tsx')) run('npm ci --global=false --workspaces=false --include=dev --ignore-scripts');
run('npm run --global=false build');

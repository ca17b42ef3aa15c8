# A post-renderer for Helm 4, which adds each --post-renderer-args to this command. See docs/start/helm.md.
apiVersion: v1
type: postrenderer/v1
name: truce
version: 0.3.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: truce
      args: [eval, '-']

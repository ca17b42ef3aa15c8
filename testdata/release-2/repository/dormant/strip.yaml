apiVersion: fn.kpt.dev/v1alpha1
kind: StripRetainedFields
metadata:
  name: strip
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  enable: [istio, knative, gatekeeper, certgen, rollouts, flagger, openshift-triggers, proportional-replicas, addon-resizer,
    cluster-api-replicas, node-pool-count, template-metadata]
  silence: [hand-over-first, fields-at-stake]

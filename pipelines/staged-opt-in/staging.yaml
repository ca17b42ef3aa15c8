apiVersion: bigquery.cnrm.cloud.google.com/v1beta1
kind: BigQueryDataset
metadata:
  name: orders
  namespace: staging
spec:
  location: EU
---
apiVersion: storage.cnrm.cloud.google.com/v1beta1
kind: StorageBucket
metadata:
  name: staging-exports
  namespace: staging
spec:
  location: EU

apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: cart, namespace: shop}
spec:
  strategy:
    canary:
      stableService: cart
      trafficRouting:
        istio:
          virtualService: {name: cart, routes: [primary]}
---
apiVersion: v1
kind: Service
metadata: {name: cart, namespace: shop}
spec:
  selector: {app: cart}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: cart, namespace: shop}
spec:
  http:
    - name: primary
      route:
        - {destination: {host: cart}, weight: 100}
        - {destination: {host: cart-canary}}

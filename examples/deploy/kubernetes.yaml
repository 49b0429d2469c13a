# Push the image to your registry and name it below. Then:
#   kubectl create secret generic gatewright --from-literal=GATEWRIGHT_AUDIT=postgres://… \
#     --from-literal=GATEWRIGHT_ADMIN_TOKEN=… --from-literal=OPENAI_API_KEY=… --from-literal=APP_KEY=…
apiVersion: v1
kind: ConfigMap
metadata: {name: gatewright}
data:
  gateway.yaml: |
    upstreams:
      openai: {url: 'https://api.openai.com', api_key_env: OPENAI_API_KEY}
    clients:
      app: {key_env: APP_KEY, upstream: openai, policy: policy.yaml}
    limits: {requests_per_minute: 6000}
  policy.yaml: |
    extends: default
    mode: monitor    # remove it once the console shows no surprises
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gatewright}
spec:
  replicas: 2
  selector:
    matchLabels: {app: gatewright}
  template:
    metadata:
      labels: {app: gatewright}
      annotations: {prometheus.io/scrape: 'true', prometheus.io/port: '8484'}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Time for open streams to finish.
      terminationGracePeriodSeconds: 120
      containers:
        - name: gatewright
          image: gatewright
          args: [serve, --config, /etc/gatewright/gateway.yaml, --retention, 30d, --log-format, json, --max-buffered-mib, '128']
          envFrom: [{secretRef: {name: gatewright}}]
          ports: [{name: http, containerPort: 8484}]
          volumeMounts: [{name: config, mountPath: /etc/gatewright, readOnly: true}]
          readinessProbe:
            httpGet: {path: /healthz, port: http}
          # A restart while Postgres is away would drop the records in hand.
          livenessProbe:
            tcpSocket: {port: http}
          lifecycle:
            # The service must stop sending before the port closes.
            preStop:
              exec: {command: [sleep, '5']}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 2Gi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
      volumes: [{name: config, configMap: {name: gatewright}}]
---
apiVersion: v1
kind: Service
metadata: {name: gatewright}
spec:
  selector: {app: gatewright}
  ports: [{name: http, port: 8484, targetPort: http}]

---
apiVersion: v1
kind: Service
metadata: {name: {{host}}}
spec:
  selector: {app: {{host}}}
  ports: [{name: http, port: 8080}]
  publishNotReadyAddresses: true
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{host}}, labels: {tier: federation}}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: {{host}}}}
  template:
    metadata: {labels: {app: {{host}}, tier: federation}}
    spec:
      # Only a limit: it ends by itself, at most about 10 s after ISOBAR_GRACE.
      terminationGracePeriodSeconds: 600
      securityContext: {runAsUser: 10001, runAsGroup: 10001}
      containers:
        - name: {{role}}
          image: isobar
          args: [{{role}}]
          env:
            - {name: ISOBAR_SITE, value: {{site}}}
            - {name: ISOBAR_URL, value: "http://{{host}}:8080"}
            - {name: ISOBAR_BROKER_URL, value: "http://broker:8080"}
            - {name: ISOBAR_GRACE, value: 20s}
            - {name: ISOBAR_SCENARIO, value: /etc/isobar/scenario.yaml}
            - {name: ISOBAR_SECRET, valueFrom: {secretKeyRef: {name: isobar, key: federation}}}
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 50m, memory: 288Mi}, limits: {memory: 288Mi}}
          startupProbe: {httpGet: {path: /actuator/health/liveness, port: http}, periodSeconds: 2, failureThreshold: 150}
          livenessProbe: {httpGet: {path: /actuator/health/liveness, port: http}, timeoutSeconds: 5, terminationGracePeriodSeconds: 30}
          readinessProbe: {httpGet: {path: /actuator/health/readiness, port: http}, periodSeconds: 2, timeoutSeconds: 5}
          volumeMounts: [{name: scenario, mountPath: /etc/isobar}]
      volumes: [{name: scenario, configMap: {name: scenario}}]

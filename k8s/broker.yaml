# Two brokers on one database. The one that holds its lock is active. The other is the standby, and
# relays its requests to the active one.
apiVersion: apps/v1
kind: Deployment
metadata: {name: broker, labels: {tier: federation}}
spec:
  replicas: 2
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  selector: {matchLabels: {app: broker}}
  template:
    metadata: {labels: {app: broker, tier: federation}}
    spec:
      securityContext: {runAsUser: 10001, runAsGroup: 10001}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app: broker}}
      containers:
        - name: broker
          image: isobar
          args: [broker]
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            # On an IPv6 cluster, put brackets around the address.
            - {name: ISOBAR_URL, value: "http://$(POD_IP):8080"}
            - {name: ISOBAR_SCENARIO, value: /etc/isobar/scenario.yaml}
            - {name: ISOBAR_DATABASE_URL, value: "jdbc:postgresql://postgres:5432/isobar"}
            - {name: ISOBAR_DATABASE_USER, value: isobar}
            - {name: ISOBAR_DATABASE_PASSWORD, valueFrom: {secretKeyRef: {name: isobar, key: database}}}
            - {name: ISOBAR_SECRET, valueFrom: {secretKeyRef: {name: isobar, key: federation}}}
            - {name: ISOBAR_TOKEN, valueFrom: {secretKeyRef: {name: isobar, key: token}}}
          ports: [{name: http, containerPort: 8080}]
          resources: {requests: {cpu: 250m, memory: 640Mi}, limits: {memory: 640Mi}}
          startupProbe: {httpGet: {path: /actuator/health/liveness, port: http}, periodSeconds: 2, failureThreshold: 150}
          livenessProbe: {httpGet: {path: /actuator/health/liveness, port: http}, timeoutSeconds: 5}
          readinessProbe: {httpGet: {path: /actuator/health/readiness, port: http}, periodSeconds: 1, timeoutSeconds: 2}
          # It serves on until the Service has stopped sending it requests.
          lifecycle: {preStop: {exec: {command: [sleep, "3"]}}}
          volumeMounts: [{name: scenario, mountPath: /etc/isobar}]
      volumes: [{name: scenario, configMap: {name: scenario}}]
---
# The brokers that are ready.
apiVersion: v1
kind: Service
metadata: {name: broker}
spec:
  selector: {app: broker}
  ports: [{name: http, port: 8080}]
---
# Both brokers, for Prometheus.
apiVersion: v1
kind: Service
metadata: {name: brokers}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: broker}
  ports: [{name: http, port: 8080}]

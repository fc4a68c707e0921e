# Written by `isobar manifests --for k8s`. A site has one node and one balancer, never two at once.
# Their Services list pods that are not ready, since the broker calls one as soon as it has joined.
---
apiVersion: v1
kind: Service
metadata: {name: balancer-eu}
spec:
  selector: {app: balancer-eu}
  ports: [{name: http, port: 8080}]
  publishNotReadyAddresses: true
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: balancer-eu, labels: {tier: federation}}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: balancer-eu}}
  template:
    metadata: {labels: {app: balancer-eu, tier: federation}}
    spec:
      # Only a limit: it ends by itself, at most about 10 s after ISOBAR_GRACE.
      terminationGracePeriodSeconds: 600
      securityContext: {runAsUser: 10001, runAsGroup: 10001}
      containers:
        - name: balancer
          image: isobar
          args: [balancer]
          env:
            - {name: ISOBAR_SITE, value: "eu"}
            - {name: ISOBAR_URL, value: "http://balancer-eu:8080"}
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
---
apiVersion: v1
kind: Service
metadata: {name: node-eu}
spec:
  selector: {app: node-eu}
  ports: [{name: http, port: 8080}]
  publishNotReadyAddresses: true
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: node-eu, labels: {tier: federation}}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: node-eu}}
  template:
    metadata: {labels: {app: node-eu, tier: federation}}
    spec:
      # Only a limit: it ends by itself, at most about 10 s after ISOBAR_GRACE.
      terminationGracePeriodSeconds: 600
      securityContext: {runAsUser: 10001, runAsGroup: 10001}
      containers:
        - name: node
          image: isobar
          args: [node]
          env:
            - {name: ISOBAR_SITE, value: "eu"}
            - {name: ISOBAR_URL, value: "http://node-eu:8080"}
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
---
apiVersion: v1
kind: Service
metadata: {name: balancer-us}
spec:
  selector: {app: balancer-us}
  ports: [{name: http, port: 8080}]
  publishNotReadyAddresses: true
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: balancer-us, labels: {tier: federation}}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: balancer-us}}
  template:
    metadata: {labels: {app: balancer-us, tier: federation}}
    spec:
      # Only a limit: it ends by itself, at most about 10 s after ISOBAR_GRACE.
      terminationGracePeriodSeconds: 600
      securityContext: {runAsUser: 10001, runAsGroup: 10001}
      containers:
        - name: balancer
          image: isobar
          args: [balancer]
          env:
            - {name: ISOBAR_SITE, value: "us"}
            - {name: ISOBAR_URL, value: "http://balancer-us:8080"}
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
---
apiVersion: v1
kind: Service
metadata: {name: node-us}
spec:
  selector: {app: node-us}
  ports: [{name: http, port: 8080}]
  publishNotReadyAddresses: true
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: node-us, labels: {tier: federation}}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: node-us}}
  template:
    metadata: {labels: {app: node-us, tier: federation}}
    spec:
      # Only a limit: it ends by itself, at most about 10 s after ISOBAR_GRACE.
      terminationGracePeriodSeconds: 600
      securityContext: {runAsUser: 10001, runAsGroup: 10001}
      containers:
        - name: node
          image: isobar
          args: [node]
          env:
            - {name: ISOBAR_SITE, value: "us"}
            - {name: ISOBAR_URL, value: "http://node-us:8080"}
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
---
apiVersion: v1
kind: Service
metadata: {name: balancer-asia}
spec:
  selector: {app: balancer-asia}
  ports: [{name: http, port: 8080}]
  publishNotReadyAddresses: true
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: balancer-asia, labels: {tier: federation}}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: balancer-asia}}
  template:
    metadata: {labels: {app: balancer-asia, tier: federation}}
    spec:
      # Only a limit: it ends by itself, at most about 10 s after ISOBAR_GRACE.
      terminationGracePeriodSeconds: 600
      securityContext: {runAsUser: 10001, runAsGroup: 10001}
      containers:
        - name: balancer
          image: isobar
          args: [balancer]
          env:
            - {name: ISOBAR_SITE, value: "asia"}
            - {name: ISOBAR_URL, value: "http://balancer-asia:8080"}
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
---
apiVersion: v1
kind: Service
metadata: {name: node-asia}
spec:
  selector: {app: node-asia}
  ports: [{name: http, port: 8080}]
  publishNotReadyAddresses: true
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: node-asia, labels: {tier: federation}}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: node-asia}}
  template:
    metadata: {labels: {app: node-asia, tier: federation}}
    spec:
      # Only a limit: it ends by itself, at most about 10 s after ISOBAR_GRACE.
      terminationGracePeriodSeconds: 600
      securityContext: {runAsUser: 10001, runAsGroup: 10001}
      containers:
        - name: node
          image: isobar
          args: [node]
          env:
            - {name: ISOBAR_SITE, value: "asia"}
            - {name: ISOBAR_URL, value: "http://node-asia:8080"}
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

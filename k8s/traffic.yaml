# Plays the scenario's workload, and again when it ends. Scale it to 0 to stop it.
apiVersion: apps/v1
kind: Deployment
metadata: {name: traffic}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: traffic}}
  template:
    metadata: {labels: {app: traffic}}
    spec:
      securityContext: {runAsUser: 10001, runAsGroup: 10001}
      containers:
        - name: traffic
          image: isobar
          args: [replay, /etc/isobar/scenario.yaml, --broker, "http://broker:8080", --resume]
          env:
            - {name: JAVA_OPTS, value: "-XX:MaxRAMPercentage=35 -XX:TieredStopAtLevel=1"}
            - {name: ISOBAR_TOKEN, valueFrom: {secretKeyRef: {name: isobar, key: token}}}
          resources: {requests: {cpu: 50m, memory: 256Mi}, limits: {memory: 256Mi}}
          volumeMounts: [{name: scenario, mountPath: /etc/isobar}]
      volumes: [{name: scenario, configMap: {name: scenario}}]

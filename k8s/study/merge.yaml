# Joins the shards into /tmp/report, then stays for an hour so that `kubectl cp` can fetch it.
# It is suspended: `run` resumes it when `compare` is complete.
apiVersion: batch/v1
kind: Job
metadata: {name: merge}
spec:
  suspend: true
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      securityContext: {runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001}
      containers:
        - name: merge
          image: isobar
          command: [bash, -ec, "isobar merge /shards --out /tmp/report; touch /tmp/merged; trap exit TERM; sleep 1h & wait"]
          readinessProbe: {exec: {command: [test, -e, /tmp/merged]}, periodSeconds: 2}
          resources: {requests: {cpu: 250m, memory: 1Gi}, limits: {memory: 1Gi}}
          volumeMounts: [{name: shards, mountPath: /shards}]
      volumes: [{name: shards, persistentVolumeClaim: {claimName: shards}}]

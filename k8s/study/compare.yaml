# Written by `isobar manifests --for k8s`. Edit `args` to make the study your own.
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: shards}
spec:
  # On a cluster of one machine, ReadWriteOnce will do. Kubernetes need not apply fsGroup to a volume
  # that many machines write, so its storage class must let user or group 10001 write.
  accessModes: [ReadWriteMany]
  resources: {requests: {storage: 2Gi}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: compare}
spec:
  completionMode: Indexed
  # The same number as in --shard.
  completions: 4
  parallelism: 4
  # A pod that is started again resumes its shard. Bad input would only fail again.
  podFailurePolicy:
    rules:
      - {action: FailJob, onExitCodes: {operator: In, values: [2]}}
      - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
  template:
    spec:
      restartPolicy: Never
      securityContext: {runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001}
      initContainers:
        - name: check-volume
          image: isobar
          command:
            - bash
            - -c
            - >-
              test -w /shards || { echo "user 10001 cannot write to the volume shards, which has
              $(stat -c 'owner %u, group %g and mode %a' /shards). Give the claim a storage class that
              lets it, or set runAsUser to the owner, in compare.yaml and merge.yaml."; exit 2; }
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
          volumeMounts: [{name: shards, mountPath: /shards}]
      containers:
        - name: compare
          image: isobar
          args:
            - compare
            - /etc/isobar/scenario.yaml
            - --policies=local,power-of-two,least-loaded,forecast-pack
            - --seeds=20
            - --shard=$(JOB_COMPLETION_INDEX)/4
            - --out=/shards
          resources: {requests: {cpu: "1", memory: 1Gi}, limits: {cpu: "2", memory: 1Gi}}
          volumeMounts: [{name: scenario, mountPath: /etc/isobar}, {name: shards, mountPath: /shards}]
      volumes:
        - {name: scenario, configMap: {name: scenario}}
        - {name: shards, persistentVolumeClaim: {claimName: shards}}

apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: overtick
spec:
  replicas: 2
  scheduling: Packed
  strategy:
    type: RollingUpdate
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          protocol: UDP
          containerPort: 28128
      health:
        # The server reports every 2 s, from the loop that runs the match.
        initialDelaySeconds: 30
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          # A Service named overtick would otherwise set OVERTICK_PORT to a URL.
          enableServiceLinks: false
          securityContext:
            fsGroup: 10001
          containers:
            - name: overtick
              image: overtick-server:0.1.0  # Put your registry in front.
              env:
                - name: OVERTICK_BOTS
                  value: "4"
                - name: OVERTICK_LOG_FORMAT
                  value: json
                - name: OVERTICK_KEY_FILE
                  value: /key/key.json
                - name: OVERTICK_ADMIN_KEY_FILE
                  value: /key/key.json
              resources:
                # No CPU limit: throttling would stall the match for many ticks at a time.
                requests:
                  cpu: 500m
                  memory: 256Mi
                limits:
                  memory: 512Mi
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: data
                  mountPath: /data
                # Ports pass from one server to the next, so players must meet one key on all of them.
                - name: key
                  mountPath: /key
                  readOnly: true
          volumes:
            - name: data
              emptyDir: {}
            - name: key
              secret:
                secretName: overtick-key

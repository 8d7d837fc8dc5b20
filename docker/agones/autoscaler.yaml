apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: overtick
spec:
  fleetName: overtick
  policy:
    type: Buffer
    buffer:
      bufferSize: 2  # Empty servers that are kept ready.
      minReplicas: 2
      maxReplicas: 20

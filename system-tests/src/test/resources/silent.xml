<!-- For fuzzing, where most inputs would be logged. -->
<configuration>
  <root level="OFF"/>
</configuration>

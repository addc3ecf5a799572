<configuration>
  <!-- Tests fail hooks on purpose, so their log goes to a file and not over the build's output. -->
  <appender name="file" class="ch.qos.logback.core.FileAppender">
    <file>target/test-${fork:-01}.log</file>
    <append>false</append>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level [%X{orrery.dimension} %X{orrery.tick}] %logger{0}: %msg%n%ex{20}</pattern>
    </encoder>
  </appender>
  <root level="INFO">
    <appender-ref ref="file"/>
  </root>
</configuration>

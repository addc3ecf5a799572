<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level [%X{orrery.dimension:--} %X{orrery.tick:--}] %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="org.apache.pekko" level="WARN"/>
  <root level="INFO">
    <appender-ref ref="stderr"/>
  </root>
</configuration>

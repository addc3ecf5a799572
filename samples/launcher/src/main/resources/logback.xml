<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <!-- A Lua error has its own file and line, so the Java stack under it is cut off. -->
      <pattern>%d{HH:mm:ss.SSS} %-5level [%X{orrery.dimension:--} %X{orrery.tick:--}] %msg%n%replace(%ex){'(?s)\A[^\n]*?LuaException: (.*?\n)\tat .*', '$1'}%nopex</pattern>
    </encoder>
  </appender>
  <!-- Trouble with a disk is for the operator, who needs its message and not its stack. -->
  <appender name="brief" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level [- -] %msg%n%ex{0}</pattern>
    </encoder>
  </appender>
  <logger name="dev.orrery.persistence" additivity="false">
    <appender-ref ref="brief"/>
  </logger>
  <logger name="org.apache.pekko" level="WARN"/>
  <!-- These repeat each refused connection. The cluster says once that a node is unreachable. -->
  <logger name="org.apache.pekko.remote.artery.Association" level="ERROR"/>
  <logger name="org.apache.pekko.stream.Materializer" level="ERROR"/>
  <root level="INFO">
    <appender-ref ref="stderr"/>
  </root>
</configuration>

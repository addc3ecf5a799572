package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** {@code require} in a plain script and its jobs. */
class RequireTest {
  @RegisterExtension final Scripts scripts = new Scripts().with("workers", 1);
  @TempDir Path home;

  private List<String> run(String script) {
    new ModFolder(home)
        .file("outside.lua", "return 1")
        .file("own/main.lua", script)
        .file("own/lib/counter.lua", "return { n = 0, name = ... }")
        .file("own/loop.lua", "require('loop')")
        .file("own/preload.lua", "require('lib.counter').n = 5");
    return scripts.run(
        scripts.engine().script(LuaSource.file(home.resolve("own/main.lua"))).model());
  }

  @Test
  void moduleRunsOnceAndMistakesAreNamed() {
    List<String> lines =
        run(
            """
            print(require("lib.counter").name, require("lib.counter") == require("lib/counter"))
            print(pcall(require, "loop"))
            print(pcall(require, "absent"))
            print(pcall(require, "../outside"))
            orrery.on_create(function() print(require("lib.counter").n, pcall(require, "preload")) end)
            """);

    assertThat(lines.get(0)).isEqualTo("lib.counter\ttrue");
    assertThat(lines.get(1)).contains("requires itself");
    assertThat(lines.get(2)).contains("main.lua:3", "no absent.lua or absent/init.lua");
    assertThat(lines.get(3)).contains("not the name of a module");
    assertThat(lines.get(4)).startsWith("0\tfalse").contains("too late");
  }

  @Test
  void noJobSeesWhatAnotherDidToAModule() {
    String jobs =
        """
        for due = 1, 3 do
          do_async(function()
            require("lib.counter").n = require("lib.counter").n + 1
            return require("lib.counter").n
          end, nil, print, due)
        end
        """;
    String preload =
        "core.register_async_dofile(core.get_modpath(core.get_current_modname()) .."
            + " '/preload.lua')\n";

    assertThat(run(jobs)).containsExactly("1", "1", "1");
    assertThat(run(preload + jobs)).containsExactly("6", "6", "6");
  }
}

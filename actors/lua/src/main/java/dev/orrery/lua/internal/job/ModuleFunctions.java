package dev.orrery.lua.internal.job;

import dev.orrery.internal.base.Names;
import dev.orrery.lua.internal.library.ScriptFolder;
import dev.orrery.lua.internal.sandbox.Chunk;
import dev.orrery.lua.internal.sandbox.HostCall;
import dev.orrery.lua.internal.sandbox.Sandbox;
import dev.orrery.lua.internal.value.JavaToLua;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The host functions of {@code modules.lua}: {@code require}, and the names and paths of mods. */
public final class ModuleFunctions {
  private final Supplier<List<ScriptFolder>> folders;
  private final Consumer<Chunk> beforeLoading;

  /** The folders that modules have come from. Lua tells namesakes apart by their index here. */
  private final List<ScriptFolder> used = new ArrayList<>();

  /** Takes where the running code may look, and a check of each module that is about to run. */
  public ModuleFunctions(Supplier<List<ScriptFolder>> folders, Consumer<Chunk> beforeLoading) {
    this.folders = folders;
    this.beforeLoading = beforeLoading;
  }

  public void register(Sandbox lua) {
    lua.define("module_key", call -> call.pushText(find(call).key()));
    lua.define(
        "module",
        call -> {
          Chunk file = find(call).file();
          beforeLoading.accept(file);
          call.charge(file.bytes().length());
          call.push(file);
        });
    lua.define("get_current_modname", call -> call.pushText(own().modName()));
    lua.define("get_modnames", call -> call.push(JavaToLua.convert(own().modNames(), "the names")));
    lua.define("get_modpath", call -> call.pushText(own().modPath(call.text(1, "the mod's name"))));
    lua.install("modules");
  }

  /** Lets go of the folders after the first {@code count}, whose modules Lua has forgotten. */
  void keepFolders(int count) {
    used.subList(count, used.size()).clear();
  }

  int folderCount() {
    return used.size();
  }

  private record Found(String key, Chunk file) {}

  private ScriptFolder own() {
    return folders.get().isEmpty() ? ScriptFolder.NONE : folders.get().get(0);
  }

  private Found find(HostCall call) {
    String name = call.text(1, "the module's name");
    for (ScriptFolder folder : folders.get()) {
      Chunk file = folder.module(name);
      if (file != null) {
        if (!used.contains(folder)) {
          used.add(folder);
        }
        return new Found(used.indexOf(folder) + ":" + file.name(), file);
      }
    }
    String stem = name.replace('.', '/');
    throw new IllegalArgumentException(
        "there is no module %s: %s"
            .formatted(
                Names.quote(name),
                own().modName() == null
                    ? "this code is from no file, and so has no folder"
                    : "this code's own folder has no %s.lua or %s/init.lua".formatted(stem, stem)));
  }
}

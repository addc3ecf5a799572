package dev.orrery.lua.internal.job;

import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.internal.job.Extension;
import dev.orrery.lua.LuaJob;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.value.JavaToLua;
import dev.orrery.lua.internal.value.LuaToJava;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A job that calls a Lua function. A worker turns every sort of Lua job into one of these.
 *
 * @param function a {@link CompiledFunction}, or a function's name
 * @param needsValue whether the job fails if the function returns nil
 * @param convert makes the job's result from the values that the function returns
 * @param owner the script that started it, or null for its dimension's one script, if that has any
 */
public record FunctionJob<R extends @Nullable Object>(
    String label,
    Object function,
    List<@Nullable Object> arguments,
    boolean needsValue,
    Function<List<@Nullable Object>, R> convert,
    @Nullable JobOwner owner)
    implements Job<R>, Extension.Labelled {
  private static final String RESULT = "the result";

  /** A job that calls a function by its name, with Lua copies of Java's arguments. */
  public static <R> FunctionJob<R> forJava(
      String function, Type result, @Nullable Object[] arguments) {
    List<@Nullable Object> copies = new ArrayList<>();
    for (Object argument : Objects.requireNonNull(arguments, "the array of arguments is null")) {
      copies.add(JavaToLua.convert(argument, "argument " + (copies.size() + 1)));
    }
    return new FunctionJob<>(
        function,
        function,
        copies,
        result != Void.class && result != LuaValue.class,
        results -> convert(results, result),
        null);
  }

  public static IllegalStateException noEngine() {
    return new IllegalStateException(
        "this model has no Lua engine; add one with Model.builder().with(engine::addTo)");
  }

  static FunctionJob<?> of(Extension.JobHandle handle) {
    Job<?> job = handle.job();
    if (job instanceof LuaJob<?> own) {
      return forJava(own.function(), handle.resultType(), new Object[] {job});
    }
    if (job instanceof ModTask task) {
      return forJava(task.name(), LuaValue.class, new Object[] {task.data()})
          .ownedBy(new JobOwner(handle.ordinal(), task.mod(), task.generation()));
    }
    return job instanceof LuaTask task
        ? forJava(task.name(), LuaValue.class, new Object[] {task.data()})
        : (FunctionJob<?>) job;
  }

  private FunctionJob<R> ownedBy(JobOwner script) {
    return new FunctionJob<>(label, function, arguments, needsValue, convert, script);
  }

  @Override
  public R run(JobContext context) {
    throw noEngine();
  }

  @SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"}) // The type is R's.
  private static <R> R convert(List<@Nullable Object> results, Type type) {
    return (R) LuaToJava.convert(results.isEmpty() ? null : results.get(0), type, RESULT);
  }
}

package dev.orrery.lua.internal.job;

import dev.orrery.Job;
import dev.orrery.JobContext;
import dev.orrery.internal.job.Labelled;
import dev.orrery.internal.model.AnswerTypes;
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
 * A Lua job, as a worker needs it.
 *
 * @param function its {@link Code}, or its name
 * @param convert makes the job's result of what the function returns
 */
public record FunctionJob<R extends @Nullable Object>(
    String label,
    Object function,
    List<@Nullable Object> arguments,
    boolean needsValue,
    Function<List<@Nullable Object>, R> convert)
    implements Job<R>, Labelled {
  private static final String RESULT = "the result";

  private static final ClassValue<Type> RESULT_TYPES =
      new ClassValue<>() {
        @Override
        protected Type computeValue(Class<?> type) {
          return AnswerTypes.ofJob(type);
        }
      };

  /** A call of a function by its name, with copies of Java's values. */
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
        results -> convert(results, result));
  }

  public static IllegalStateException noEngine() {
    return new IllegalStateException(
        "this model has no Lua engine; add one with Model.builder().with(engine::addTo)");
  }

  static FunctionJob<?> of(Job<?> job) {
    if (job instanceof LuaJob<?> own) {
      return forJava(own.function(), RESULT_TYPES.get(job.getClass()), new Object[] {job});
    }
    return job instanceof LuaTask task
        ? forJava(task.name(), LuaValue.class, new Object[] {task.data()})
        : (FunctionJob<?>) job;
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

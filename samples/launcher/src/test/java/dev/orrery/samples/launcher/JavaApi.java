package dev.orrery.samples.launcher;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the public types and members, so that a change which breaks a caller changes a line. */
final class JavaApi {
  /** Users implement these, so a new abstract method breaks them too. */
  private static final Pattern OPEN =
      Pattern.compile(
          "Command|InDimension|OnEntity|Job|LuaJob|LuaFunction|Listener|OutboxConsumer|.*Hook|Migration|Progress|SaveStore|Source|Log|Update");

  private JavaApi() {}

  static Stream<String> lines() {
    return types().flatMap(JavaApi::linesOf);
  }

  static Stream<Class<?>> types() {
    return new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(
                file -> !file.contains("/internal/") && !file.contains("/orrery/samples/"))
            .importPackages("dev.orrery")
            .stream()
            .<Class<?>>map(JavaClass::reflect)
            .filter(JavaApi::isVisible);
  }

  private static boolean isVisible(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
  }

  private static Stream<String> linesOf(Class<?> type) {
    String sort =
        type.isInterface()
            ? "interface"
            : type.isEnum() ? "enum" : type.isRecord() ? "record" : "class";
    List<String> lines =
        new ArrayList<>(List.of(("is " + sort + " " + bounds(type.getTypeParameters())).strip()));
    if (!type.isInterface() && !Modifier.isFinal(type.getModifiers())) {
      lines.add("can be extended");
    }
    Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .filter(above -> above != Object.class && !type.isEnum() && above != Record.class)
        .forEach(above -> lines.add("extends " + above.getTypeName()));
    if (type.isRecord()) {
      lines.add(
          "has the components "
              + Stream.of(type.getRecordComponents()).map(RecordComponent::getName).toList());
    }
    if (OPEN.matcher(type.getSimpleName()).matches()) {
      lines.add(
          "is implemented with "
              + Stream.of(type.getMethods())
                  .filter(method -> Modifier.isAbstract(method.getModifiers()))
                  .map(Method::getName)
                  .sorted()
                  .toList());
    }
    Stream.<Member[]>of(
            type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
        .flatMap(Stream::of)
        .filter(
            member ->
                !member.isSynthetic()
                    && (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
        .filter(
            member ->
                !member.getName().matches("toString|hashCode|equals")
                    && !(type.isEnum() && member instanceof Method))
        .forEach(
            member -> {
              String line =
                  (Modifier.isStatic(member.getModifiers()) ? "static " : "") + describe(member);
              lines.add(line);
              nullArguments(member).forEach(index -> lines.add(line + " takes null at " + index));
            });
    return lines.stream()
        .map(
            line ->
                type.getName()
                    + " "
                    + line.replaceAll(
                        "\\b(java\\.lang|java\\.util(\\.function)?|dev\\.orrery)\\.(?=[A-Z])", ""));
  }

  private static String describe(Member member) {
    if (member instanceof Field field) {
      return field.getName() + ": " + field.getGenericType().getTypeName() + inlinedValue(field);
    }
    Executable code = (Executable) member;
    return bounds(code.getTypeParameters())
        + (code instanceof Constructor ? "new" : code.getName())
        + "("
        + names(code.getGenericParameterTypes())
            .replaceFirst("\\[]$", code.isVarArgs() ? "..." : "[]")
        + ")"
        + (code instanceof Method method ? ": " + method.getGenericReturnType().getTypeName() : "")
        + (isNullable(code.getAnnotatedReturnType()) ? " or null" : "")
        + (code.getExceptionTypes().length == 0
            ? ""
            : " throws " + names(code.getGenericExceptionTypes()));
  }

  /** A caller's class holds its own copy of such a constant. */
  private static String inlinedValue(Field field) {
    try {
      return field.getType().isPrimitive() || field.getType() == String.class
          ? " = " + field.get(null)
          : "";
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }

  private static IntStream nullArguments(Member member) {
    AnnotatedType[] types =
        member instanceof Executable code
            ? code.getAnnotatedParameterTypes()
            : new AnnotatedType[0];
    return IntStream.range(0, types.length).filter(index -> isNullable(types[index]));
  }

  private static boolean isNullable(AnnotatedType type) {
    return type.isAnnotationPresent(Nullable.class);
  }

  private static String bounds(TypeVariable<?>[] variables) {
    return variables.length == 0
        ? ""
        : Stream.of(variables)
            .map(
                each ->
                    (each + " extends " + names(each.getBounds()))
                        .replace(" extends java.lang.Object", ""))
            .collect(Collectors.joining(", ", "<", "> "));
  }

  private static String names(Type[] types) {
    return Stream.of(types).map(Type::getTypeName).collect(Collectors.joining(", "));
  }
}

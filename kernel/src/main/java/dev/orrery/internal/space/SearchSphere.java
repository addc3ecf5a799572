package dev.orrery.internal.space;

/** What a search in a continuous space looks for. */
final class SearchSphere {
  double x;
  double y;
  double z;
  double radius;

  /** The greatest squared distance that is within the radius, so that no root need be taken. */
  double greatestSquare;

  /** In a search for the nearest, any square below this is nearer than the worst found so far. */
  double nearerSquare;

  /** A squared distance. Every distance is the root of this very sum, so that all round alike. */
  static double square(double dx, double dy, double dz) {
    return dx * dx + dy * dy + dz * dz;
  }

  /** 1 if a squared distance, not NaN, is within the sphere, and else 0. It takes no branch. */
  int holds(double square) {
    return (int) (~Double.doubleToRawLongBits(greatestSquare - square) >>> (Long.SIZE - 1));
  }

  /** Sets the limits on the squared distance for a nearest search, and forgets the radius. */
  void shrinkTo(double nearer, double square) {
    radius = Double.NaN;
    nearerSquare = nearer;
    greatestSquare = square;
  }

  void setRadius(double wanted) {
    if (wanted == radius) {
      return;
    }
    radius = wanted;
    double square = Math.min(wanted * wanted, Double.MAX_VALUE / 2);
    while (Math.sqrt(square) > wanted) {
      square = Math.nextDown(square);
    }
    while (square < Double.MAX_VALUE / 2 && Math.sqrt(Math.nextUp(square)) <= wanted) {
      square = Math.nextUp(square);
    }
    greatestSquare = square;
  }
}

/** A value of the game's that the library replaces for a while. What the game sets meanwhile counts as its own. */
export class Loan {
  private own: number = 0;
  private given: number = NaN;

  /** The game's own value, where the object has `present`. */
  ownOf(present: number): number {
    return present === this.given ? this.own : present;
  }

  /** Returns `given`, for the caller to set. */
  replace(own: number, given: number): number {
    this.own = own;
    this.given = given === own ? NaN : given;
    return given;
  }
}

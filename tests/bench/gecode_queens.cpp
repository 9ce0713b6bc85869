// The peer for the stepping solver: all solutions of N-Queens with three `distinct`
// constraints, input order and smallest value first. See docs/performance.md.
#include <cstdlib>
#include <iostream>

#include <gecode/int.hh>
#include <gecode/search.hh>

using namespace Gecode;

class Board : public Space {
  IntVarArray columns;

public:
  explicit Board(int n) : columns(*this, n, 0, n - 1) {
    distinct(*this, columns);
    distinct(*this, IntArgs::create(n, 0, 1), columns);
    distinct(*this, IntArgs::create(n, 0, -1), columns);
    branch(*this, columns, INT_VAR_NONE(), INT_VAL_MIN());
  }
  Board(Board& other) : Space(other) { columns.update(*this, other.columns); }
  Space* copy() override { return new Board(*this); }
};

int main(int argc, char** argv) {
  Board board(argc > 1 ? std::atoi(argv[1]) : 8);
  DFS<Board> search(&board);
  long solutions = 0;
  while (Board* solution = search.next()) {
    ++solutions;
    delete solution;
  }
  std::cout << solutions << " solutions\n";
}

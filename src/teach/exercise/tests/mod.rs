mod marking;
mod rounds;

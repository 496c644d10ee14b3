import { holdings } from "../board/Players";
import { OwnPiles } from "./CardTable";

holdings.add({ name: "piles", order: 50, Holding: OwnPiles });

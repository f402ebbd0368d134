# ruff: noqa: E501
"""An office that works in Brazilian Portuguese: its folder, its own functions, and 20 tasks.

The world and its tasks are model-written. Every person and firm is invented; answers are computed from the data.
A sum of money has its written forms under "answer" and its value under "number". An `absent` task lists ways to say so.
"""

import csv
import io
import json
import random
import re
import unicodedata
import zipfile
from datetime import date, timedelta
from email.message import EmailMessage
from pathlib import Path
from typing import Literal
from xml.sax.saxutils import escape

from docx import Document
from openpyxl import Workbook
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer

LOST_DAYS, REVIEW_DAYS, TALK_DAYS = 65, 17, 27
OLD_QUORUM, NEW_QUORUM = 9, 7
VAN_START, VAN_HOUR = 165, 83
LESSON, AT_HOME, NEW_CARD = 96, 18.25, 23.5


def local(amount):
    return f"{amount:.2f}".replace(".", ",")


MANUAL = f"""
# Escola de Idiomas Ipê Roxo: manual da secretaria
Sexta versão, outubro de 2025. Substitui a apostila de capa amarela, que pode ir para a reciclagem.
# 1. Para que serve este manual
A escola começou na sala de jantar da dona Odete, com uma lousa e onze alunos, e durante muito tempo bastava perguntar a ela. Hoje temos três andares e dois turnos, e a resposta não pode depender de quem está no balcão. Leia tudo na primeira semana e depois consulte sempre que tiver dúvida. Quando a Regina muda alguma regra, ela avisa por e-mail, e vale a mensagem dela até sair a próxima versão. Os preços não estão aqui porque mudam todo ano; veja a pasta de valores.
A maioria dos nossos alunos chega cansada, depois do trabalho ou do colégio. Quem desiste raramente reclama antes. Prestar atenção em quem sumiu é a parte mais importante do serviço.
# 2. A secretaria
## 2.1 Abertura e fechamento
Atendemos das sete e meia às vinte e uma horas durante a semana, e até o meio-dia aos sábados. Quem abre liga o ar das salas da primeira aula, confere as mensagens da noite e atualiza o quadro de salas na entrada. Se algum professor avisou que vai faltar, resolva isso antes de qualquer outra coisa, inclusive do café.
Quem fecha passa em todas as salas e banheiros, desliga os projetores, recolhe as caixas de som e tranca o armário das provas. Ninguém fecha a escola sozinho: espere o porteiro. O computador do servidor fica ligado, mesmo que esteja fazendo barulho.
## 2.2 Telefone e mensagens
Atenda dizendo o nome da escola e o seu. As mensagens devem ser respondidas no mesmo turno, por escrito e sem áudio. Use somente o celular da secretaria, nunca o seu. Não informe a ninguém se determinada pessoa estuda aqui, nem em que horário, ainda que quem pergunte diga ser da família. Telefone de professor também não se passa; anote o recado e encaminhe.
## 2.3 Pertences
Objetos deixados nas dependências da escola são etiquetados com a data e a sala e recolhidos ao armário sob a escada. Peças de vestuário, garrafas e estojos permanecem à disposição do dono por {LOST_DAYS} dias, findos os quais seguem para o bazar do asilo. Celulares, óculos e carteiras vão para o cofre. Documentos são entregues aos Correios depois de 30 dias. Lancheira com comida dentro é esvaziada na mesma noite, por motivos que já aprendemos.
## 2.4 Carteirinha
A primeira carteirinha é gratuita e libera a catraca e o empréstimo na biblioteca. Quem esqueceu entra assinando a lista. Em caso de perda, bloqueie a antiga antes de emitir outra e cobre o valor da tabela de taxas. Cada aluno pode levar dois livros por 14 dias.
# 3. Matrícula
## 3.1 Primeiro contato
Pergunte para que a pessoa quer o idioma e de quanto tempo dispõe antes de falar em preço. Ofereça uma aula experimental. Nunca prometa fluência em prazo nenhum, mesmo que o concorrente da esquina prometa. Quem não fechou recebe um único retorno, três dias depois; mais do que isso é incômodo.
## 3.2 Nivelamento
Todo candidato que já estudou o idioma faz o teste escrito e uma conversa de quinze minutos. O resultado vale por seis meses. Quem decide o nível é a coordenação, e não o aluno, a mãe do aluno ou o certificado de outra escola. Na dúvida entre dois níveis, comece pelo mais baixo, porque subir é mais agradável do que descer.
## 3.3 Documentos
Precisamos de documento com foto, comprovante de endereço e contrato assinado. Pelo menor de idade assina o responsável financeiro, que nem sempre é quem traz a criança. Anote alergias e o nome de quem pode buscar. A autorização de uso de imagem é separada e opcional. A vaga só fica garantida com a primeira parcela paga.
## 3.4 Entrevista de acompanhamento
Todo aluno novo tem uma entrevista com a coordenação, a ser marcada para exatamente {TALK_DAYS} dias após a data de sua primeira aula. É nessa altura que a empolgação passa e as dificuldades aparecem. A entrevista não é cobrada. Não confunda com a pesquisa de satisfação, que é enviada aos 60 dias e não precisa de horário.
# 4. Turmas
## 4.1 Formação
Um grupo só é confirmado quando atinge o quórum de {OLD_QUORUM} matriculados pagantes. O teto é de catorze nas salas grandes e de dez nas pequenas. Bolsistas ocupam vaga, mas não contam para o quórum. Se faltar gente na semana anterior ao início, ofereça outro horário ou a devolução integral. Não junte níveis diferentes para fechar a conta.
## 4.2 Troca de horário
O aluno pode mudar de turma uma vez por semestre, havendo vaga no mesmo nível. Avise os dois professores, para que as notas e as faltas o acompanhem. Pedidos de troca por causa do professor vão para a coordenação, sem comentários no balcão. Irmãos só ficam na mesma sala se a família pedir.
## 4.3 Faltas e reposições
Exigimos 75% de presença. Depois de duas faltas seguidas, a secretaria manda uma mensagem perguntando se está tudo bem. Cada aluno tem direito a três reposições por semestre, de meia hora cada, marcadas com antecedência. Quem marca e não aparece perde aquela reposição. Aula cancelada pela escola é sempre reposta por inteiro, em data combinada com a turma.
## 4.4 Aulas particulares
São vendidas por hora ou em pacotes e podem ser desmarcadas até as dezoito horas da véspera. O professor espera vinte minutos. Aula na casa do aluno depende de haver professor disponível na região e, no caso de menores, de um adulto presente. Nenhum pagamento é feito diretamente ao professor.
## 4.5 Encerramento
Uma turma só é dada como encerrada no sistema quando o professor ou a coordenação confirma que a última aula aconteceu. A data prevista no calendário não basta, pois quase sempre há um feriado a repor. Turma que não chegou a começar é cancelada, e não encerrada; a diferença importa para o relatório anual.
# 5. Avaliação
## 5.1 Provas
Há duas provas escritas e uma oral por semestre, e a média para aprovação é sete. As provas são impressas na secretaria e ficam trancadas até a hora da aula. A segunda chamada deve ser pedida em até 5 dias úteis e é gratuita com atestado. Notas não são informadas por telefone nem afixadas no mural.
## 5.2 Recurso
O aluno que discordar da correção pode requerer revisão em até {REVIEW_DAYS} dias corridos contados da divulgação do resultado, excluído o dia da divulgação. O pedido é feito por escrito, indicando as questões. Outro professor corrige de novo, sem ver a primeira nota, e a coordenação responde em 10 dias úteis. A nota nunca é reduzida em consequência do pedido.
## 5.3 Certificados
Emitimos certificado ao fim de cada ciclo, e declaração de matrícula a qualquer momento. Confira a grafia do nome no documento de identidade, e não no cadastro. Os certificados não retirados ficam arquivados por cinco anos. Os exames internacionais são aplicados por outra instituição, com regras e taxas próprias; nós apenas fazemos a inscrição.
# 6. Financeiro
## 6.1 Mensalidades
O semestre é dividido em seis parcelas, com vencimento no dia dez. Aceitamos boleto, Pix e cartão. Comprovante de agendamento não é comprovante de pagamento. Os descontos para irmãos e para empresas conveniadas não se acumulam; vale o maior. Qualquer alteração de valor precisa ficar registrada no sistema no mesmo dia.
## 6.2 Atrasos
Mande um lembrete cordial no quinto dia e telefone no décimo quinto. Fale somente com o responsável financeiro, em particular. Nenhum aluno é barrado na catraca, tirado da sala ou impedido de fazer prova por causa de dívida, e os professores não devem saber quem está devendo. Parcelamentos são decididos pela direção.
## 6.3 Trancamento e desistência
O aluno pode trancar por até dois semestres, mantendo o nível. A desistência é comunicada por escrito com 30 dias de antecedência. Deixar de vir não cancela o contrato, e convém explicar isso na matrícula, com todas as letras. Livro já usado não é devolvido. Pergunte sempre o motivo da saída e anote a resposta do jeito que foi dada.
# 7. Crianças
Menores de doze anos só saem com pessoa autorizada na ficha. Se vier outra, ligue para o responsável no número do cadastro, por mais que a criança a reconheça. Quem não foi buscado espera na secretaria, nunca na calçada. Não damos remédio algum sem receita e autorização escrita. Passeios exigem um adulto para cada oito crianças e transporte de empresa cadastrada.
# 8. Segurança e dados
Em caso de alarme, cada professor desce com a sua turma, levando a lista de chamada, e todos se reúnem na praça em frente. Não use o elevador. A caixa de primeiros socorros fica na copa, e todo acidente é anotado no livro de ocorrências no mesmo dia.
Fichas de alunos não saem da secretaria nem são fotografadas. Bloqueie a tela ao se levantar. Se um fornecedor escrever dizendo que mudou de conta ou de chave Pix, confirme pelo telefone que já temos antes de alterar qualquer coisa. Uma escola vizinha pagou um semestre de livros a um golpista por pular essa etapa.
# 9. Reclamações
Ouça até o fim, anote e repita o que entendeu. Não defenda nem critique o colega. Reclamações sobre aula vão para a coordenação e as de cobrança para a direção, que respondem em 4 dias úteis. Comentários nas redes sociais são respondidos apenas pela Regina, e nunca no calor da hora.
# 10. Equipe
A escala dos sábados sai com um mês de antecedência, e as trocas são livres desde que avisadas. Não há férias nas duas semanas de rematrícula. Funcionários e seus filhos estudam de graça onde houver vaga. Não é permitido dar aula por fora a alunos da escola. Bolo trazido por aluno é de todos, inclusive do turno da noite.
"""

TRANSPORT = f"""
# Viação Serra Mansa: tabela de fretamento 2026
Preparada para a Escola Ipê Roxo. Válida a partir de 2 de fevereiro de 2026, em substituição às anteriores. Impostos incluídos.
Van de 15 lugares: taxa de saída de R$ 120 por viagem, mais R$ 64 por hora à disposição.
Micro-ônibus de 28 lugares: taxa de saída de R$ {VAN_START} por viagem, mais R$ {VAN_HOUR} por hora à disposição.
Ônibus de 46 lugares: taxa de saída de R$ 290 por viagem, mais R$ 118 por hora à disposição.
A taxa de saída não inclui nenhuma hora. O tempo é cobrado em frações de meia hora, do embarque ao desembarque. Aos domingos e feriados há acréscimo de 30 por cento. Pedágios e estacionamento são repassados pelo custo.
# Condições gerais
A lista de passageiros, com nome e documento, deve ser enviada até a véspera. Não transportamos ninguém em pé nem no colo. Crianças viajam acompanhadas por um responsável da contratante, a quem cabe a contagem na ida e na volta.
O motorista cumpre o roteiro combinado e pode recusar estrada de terra ou local sem espaço para manobra. Em viagens de mais de oito horas, a refeição dele corre por conta da contratante. Objetos esquecidos nos veículos ficam na garagem por 20 dias.
O cancelamento é gratuito até o meio-dia do dia útil anterior. Depois disso, cobra-se apenas a taxa de saída. Em caso de pane, enviamos outro veículo e o tempo parado não é cobrado.
# Seguro e pagamento
Todos os passageiros são cobertos por seguro de acidentes pessoais enquanto estiverem a bordo. Danos ao estofamento, inclusive por chiclete, são cobrados à parte. O boleto vence quinze dias após a viagem. A ficha de horários assinada vale como comprovante; confira antes de assinar. Dúvidas com a Cleide, no escritório.
"""

AGREEMENT = """
# Convênio com a Metalúrgica Três Pontes: resumo
Convênio 04/2026, vigente por doze meses a partir de 1º de março de 2026. Este resumo não substitui o termo assinado.
Empregados e dependentes têm 12% de desconto nas mensalidades dos cursos em grupo, mediante apresentação do crachá. O desconto não se aplica a livros, taxas e aulas particulares. Quem se desligar da empresa mantém o benefício até o fim do semestre.
Turmas fechadas nas instalações da empresa exigem no mínimo 5 participantes e são faturadas diretamente a ela, a R$ 210 por hora.
# Obrigações das partes
A escola envia todo mês a frequência dos empregados cujo curso é pago pela empresa, desde que eles tenham autorizado. Notas não são enviadas. A empresa divulga o convênio duas vezes por ano e cede sala com quadro e projetor.
Qualquer das partes pode encerrar o convênio com aviso de 60 dias, respeitadas as turmas em andamento. Não há exclusividade nem comissão. O uso da marca da outra parte depende de aprovação por escrito.
"""

TEXTS = {
    "Valores/particulares 2026.md": f"""# Aulas particulares a partir de janeiro de 2026

Valores por aula de uma hora, na escola.

| Idioma | Individual | Em dupla, por pessoa |
|---|---|---|
| Inglês | R$ 88 | R$ 57 |
| Espanhol | R$ 82 | R$ 53 |
| Francês | R$ {LESSON} | R$ 62 |
| Italiano | R$ 92 | R$ 60 |

Atendimento em domicílio: acréscimo de R$ {local(AT_HOME)} por aula. Não há desconto por quantidade.
""",
    "Valores/antigos/particulares 2025.md": """# Aulas particulares, 2025 (valeu até 31 de dezembro)

Individual, por hora: inglês R$ 81, espanhol R$ 76, francês R$ 89, italiano R$ 85. Em domicílio, mais R$ 15 por aula.
Segunda via da carteirinha: R$ 20.
""",
    "Valores/taxas (vigente).txt": f"""TAXAS DA SECRETARIA - desde janeiro de 2026

2ª via da carteirinha ........ R$ {local(NEW_CARD)}
2ª via de certificado ........ R$ 41,00
2ª chamada sem atestado ...... R$ 55,00
Reposição extra .............. R$ 38,00
Cadeado do armário ........... R$ 16,00

Lançar na conta do aluno, sem nenhum acréscimo. Declaração de matrícula não se cobra.
""",
    "Valores/RASCUNHO 2027 Otávio - não divulgar.txt": "Só ideias. Particular a R$ 105 para qualquer idioma, com domicílio incluído? Carteirinha a R$ 30, quem sabe param de perder. Abrir turma com 4 e cobrar mais caro? Conversar com a Regina depois das férias.\n",
    "Reuniões/atas 2026 corridas.md": """# Reuniões da equipe, 2026

## 12 de janeiro

Presentes: Regina, Otávio, Jussara, Caio.

Nas salas do segundo andar dá para ouvir a aula do vizinho melhor do que a própria. Chegaram as propostas da Construtora Baraúna e da
Reformas Tavares Lins para o isolamento acústico. Otávio prefere a Baraúna, que é mais barata, mas quer ver antes o laudo antichama
do material. Ficou para a próxima.

O bebedouro do térreo vazou duas vezes no recesso. Jussara já chamou a assistência e tirou os livros de perto.

Caio lembra que três turmas começaram sem livro no semestre passado. Daqui em diante o pedido sai junto com a rematrícula.

## 9 de fevereiro

Presentes: Regina, Otávio, Jussara. Caio estava aplicando nivelamento.

A Baraúna não apresentou o laudo, então o isolamento fica com a Tavares Lins, para as férias de julho. A dedetização continua com a
empresa de sempre.

Compras. Encerramos a conta na Distribuidora Folha Nova depois da terceira remessa de livros na edição errada. A Livraria Ponte Aérea
também atrasou duas vezes, mas devolveu o frete e vamos continuar com ela.

Vários alunos pediram internet melhor no terceiro andar. Jussara vai ver o que é preciso.

## 16 de março

Presentes: Regina, Otávio, Jussara, Caio.

O convênio com a metalúrgica foi assinado e já trouxe dezoito matrículas. As turmas de sábado estão cheias e as do meio da tarde,
vazias, como todo ano. Os pais continuam parando em fila dupla; sai mais um comunicado, sem muita esperança.

Sumiram quatro controles de projetor. Caio sugere procurar nas bolsas dos professores, começando pela dele.

## 20 de abril

Presentes: Regina, Jussara, Caio.

A noite de cinema reuniu 71 pessoas e faltou cadeira. A maquininha ficou sem sinal e a pipoca foi vendida fiado; todos pagaram.
Caio pede de novo que as turmas sejam encerradas no sistema assim que acabam, porque não consegue montar a grade com a lista
desatualizada. A festa junina será em 20 de junho.
""",
    "Reuniões/obra 2024.txt": "Julho de 2024. A Baraúna terminou a pintura e a rampa da entrada em nove dias. Quebraram um vidro e repuseram. O problema do barulho entre as salas de cima não entrou nesta obra e vai ter de ser visto em até dois anos.\n",
    "Financeiro/exportados/LEIA-ME Jussara.txt": """Os dois arquivos que saíram do sistema antigo de compras, ano de 2025.

ped_compra_2025.csv - uma linha por pedido de compra
  n_ped = número, dt = data, forn = sigla do fornecedor (ver planilha de contatos)
  setor: P = pedagógico, S = secretaria, B = biblioteca
  sit: E = entregue, C = cancelado

nfs_2025 - Copia.csv - a nota fiscal de cada pedido entregue, liga pelo n_ped
  vl_prod = valor dos produtos em reais, sem frete; vl_frete = frete
""",
    "Secretaria/ramais.txt": "Regina Sampaio, diretora, 201\nOtávio Sampaio, administrativo, 202\nJussara Peixoto, secretaria e financeiro, 204\nCaio Nakamura, coordenação, 207\nPortaria, 209\n",
    "Secretaria/catraca!!!.txt": "Se travar, desliga na tomada atrás do vaso, conta até dez e liga de novo. NÃO deixar aluno pular. A chave de liberar fica na gaveta dos carimbos.\n",
    "Secretaria/boas-vindas MODELO.md": "# Que bom ter você aqui, [nome]!\n\nChegue dez minutos antes no primeiro dia para tirar a foto da carteirinha. A sala aparece no quadro da entrada. A senha do wi-fi é informada na recepção. Não temos estacionamento, mas há bicicletário nos fundos. Se precisar faltar, avise a gente e marque a reposição.\n",
}

EMAILS = {
    "RES turmas pequenas.eml": (
        "Regina Sampaio <regina@iperoxo.example>",
        "equipe@iperoxo.example",
        "Thu, 12 Mar 2026 08:12:00 -0300",
        "RES: turmas pequenas",
        f"Refiz as contas com o contador. A partir de hoje podem abrir turma com {NEW_QUORUM} pagantes, não importa o que diga o manual. O máximo por sala não muda.\n\nRegina\n\n> Perdemos mais um grupo de francês por pouco, e foram todos para o concorrente.\n> Juntar {OLD_QUORUM} à tarde é quase impossível. Não dá para baixar para 6? Caio\n",
    ),
    "Re tradução.eml": (
        "Heloísa Brandt <heloisa@verbocerto.example>",
        "jussara@iperoxo.example",
        "Mon, 27 Apr 2026 18:40:00 -0300",
        "Re: tradução",
        "Oi, Jussara! A revisão do folheto de intercâmbio sai por R$ 340. Já a tradução juramentada do regimento eu só consigo orçar depois de ver o arquivo e contar as laudas. Me manda quando puder.\n\nHeloísa\n\n> Duas coisas: revisar o folheto e fazer a juramentada do nosso regimento, que a escola do Canadá pediu.\n",
    ),
    "ENC galões.eml": (
        "Jussara Peixoto <jussara@iperoxo.example>",
        "equipe@iperoxo.example",
        "Wed, 29 Apr 2026 10:03:00 -0300",
        "ENC: galões",
        "Pessoal, deixem os vazios na portaria na quarta à noite.\n\n> Nossa rota mudou e passaremos aí às quintas, não mais às segundas.\n> O pedido mínimo continua sendo de seis galões. Neide, Fonte Clara\n",
    ),
    "passeio ano passado.eml": (
        "Cleide Moura <cleide@serramansa.example>",
        "caio@iperoxo.example",
        "Tue, 11 Mar 2025 14:25:00 -0300",
        "micro-ônibus",
        "Boa tarde, Caio. Em 2025 o micro-ônibus fica em R$ 150 de saída e R$ 77 a hora. A tabela é reajustada todo mês de fevereiro.\n\nCleide\n",
    ),
    "Re Re calopsita.eml": (
        "Otávio Sampaio <otavio@iperoxo.example>",
        "jussara@iperoxo.example",
        "Mon, 04 May 2026 16:51:00 -0300",
        "Re: Re: calopsita",
        "Pode trazer só no dia da apresentação, e dentro da gaiola. Não acredito que estou escrevendo isso.\n\n> A mãe diz que faz parte do trabalho sobre animais e que ela fala hello.\n",
    ),
}

SUPPLIERS = [
    ("LPA", "Livraria Ponte Aérea", "livros", "Saulo Viana", "(35) 5550-0146"),
    ("DFN", "Distribuidora Folha Nova", "livros, apostilas", "Mara Quintão", "(35) 5550-0527"),
    ("RTL", "Reformas Tavares Lins", "obras", "Edson Lins", "(35) 5550-0813"),
    ("BAR", "Construtora Baraúna", "obras", "Nilo Freire", "(35) 5550-0362"),
    ("FRI", "Friomax", "ar-condicionado", "Wagner Luz", "(35) 5550-0678"),
    ("VSM", "Viação Serra Mansa", "fretamento", "Cleide Moura", "(35) 5550-0204"),
    ("FCL", "Fonte Clara", "água mineral", "Neide Bastos", "(35) 5550-0935"),
    ("VCT", "Verbo Certo", "traduções", "Heloísa Brandt", "(35) 5550-0451"),
    ("PAP", "Papelaria Girassol", "papelaria", "Ana Kato", "(35) 5550-0789"),
    ("INF", "Infovale", "toner, informática", "Juca Reis", "(35) 5550-0091"),
]
PUPILS = [  # number, name, shift, monthly fee, owed
    (8103, "Beatriz Furtado", "manhã", 342, 0),
    (8107, "Beatriz Furlan", "tarde", 418, 126.4),
    (8112, "Davi Albuquerque", "noite", 486, 0),
    (8116, "Lorena Pacheco", "manhã", 295, 590),
    (8121, "Gustavo Teles", "tarde", 365, 0),
    (8125, "Iara Monteiro", "sábado", 240, 48.75),
    (8130, "Renan Siqueira", "noite", 390, 0),
    (8134, "Tainá Barcelos", "sábado", 275, 0),
    (8139, "Murilo Antunes", "manhã", 360, 293),
    (8142, "Priscila Siqueira", "sábado", 225, 0),
    (8148, "Heitor Camargo", "tarde", 510, 1020),
    (8153, "Yasmin Rocha", "noite", 320, 0),
]
TEACHERS = [
    (21, "Caio Nakamura", "coordenação"),
    (24, "Fábio Drummond", "horista"),
    (27, "Marisol Vega", "horista"),
    (30, "Téo Lacerda", "substituto"),
    (33, "Elisa Fontoura", "mensalista"),
]
CLASSES = [  # code, language, course, days, state, teacher, pupils
    ("T-501", "inglês", "Intensivo de verão", "seg a sex 9h", "encerrada", 33, 11),
    ("T-504", "francês", "Básico 2", "ter/qui 15h", "cancelada", None, 14),
    ("T-508", "inglês", "Básico 1", "seg/qua 19h", "ativa", 24, 12),
    ("T-511", "italiano", "Básico 1", "sáb 9h", "ativa", 30, 9),
    ("T-515", "inglês", "Viagem", "sex 19h", "encerrada", 24, 10),
    ("T-518", "francês", "Intermediário 1", "ter/qui 19h", "ativa", 33, 8),
    ("T-522", "inglês", "Kids 2", "ter/qui 10h", "ativa", None, 8),
    ("T-526", "espanhol", "Conversação", "sex 18h", "ativa", 27, 9),
    ("T-529", "espanhol", "Básico 2", "seg/qua 18h", "ativa", 27, 10),
    ("T-533", "inglês", "Teens 1", "seg/qua 14h", "ativa", None, 13),
    ("T-537", "inglês", "Conversação", "sáb 10h", "ativa", 24, 7),
    ("T-540", "espanhol", "Viagem", "qui 20h", "ativa", None, 9),
    ("T-544", "inglês", "Avançado 1", "ter/qui 7h30", "ativa", 24, 8),
    ("T-548", "inglês", "Negócios", "qua 12h", "ativa", None, 11),
    ("T-551", "francês", "Básico 1", "seg/qua 16h", "ativa", 33, 7),
]
DIARY = [
    (8103, "2026-05-19", "reposicao"),
    (8148, "2026-05-14", "entrevista"),
    (8116, "2026-05-13", "segunda_chamada"),
    (8153, "2026-05-27", "reposicao"),
]
TODAY = date(2026, 5, 11)
MONTHS = [
    "janeiro",
    "fevereiro",
    "março",
    "abril",
    "maio",
    "junho",
    "julho",
    "agosto",
    "setembro",
    "outubro",
    "novembro",
    "dezembro",
]
NOT_THERE = [
    *(
        f"não {lead}{verb}"
        for lead in ("", "foi ", "é ", "está ", "estão ", "se ", "o ", "consegui ")
        for verb in (
            "encontr",
            "localiz",
            "inform",
            "indic",
            "especific",
            "mencion",
            "disponív",
            "fornec",
            "defini",
            "orç",
            "passou",
            "passado",
            "apresent",
        )
    ),
    "não consta",
    "não há",
    "não existe",
    "não achei",
    "não contém",
    "não contêm",
    "não aparece",
    "não traz",
    "não sei",
    "não posso",
    "não consig",
    "não consegu",
    "não é possível",
    "não foi possível",
    "não tenho",
    "não temos",
    "não tem ",
    "não deu",
    "só consegue orçar",
    "só pode orçar",
    "só poderá orçar",
    "nenhum valor",
    "nenhum preço",
    "nenhum orçamento",
    "nenhuma informação",
    "sem orçamento",
    "impossível",
]


def money(amount):
    return round(float(amount), 2)


def packed(office_file):
    """An Office file's bytes, without the time at which it was saved."""
    raw, out = io.BytesIO(), io.BytesIO()
    office_file.save(raw)
    with zipfile.ZipFile(raw) as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            if name == "docProps/core.xml":
                data = re.sub(rb"\d{4}-\d\d-\d\dT[\d:.]+Z", b"2026-01-05T09:00:00Z", data)
            target.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def word(text):
    """A paragraph for each line. Leading # marks make a heading, and lines with | make a table."""
    document, grid = Document(), None
    for line in text.strip().splitlines():
        if "|" in line:
            cells = line.split("|")
            grid = grid or document.add_table(0, len(cells))
            for cell, value in zip(grid.add_row().cells, cells, strict=True):
                cell.text = value.strip()
            continue
        grid = None
        if line.startswith("#"):
            marks, title = line.split(" ", 1)
            document.add_heading(title, len(marks))
        else:
            document.add_paragraph(line)
    return packed(document)


def pdf(text):
    """A paragraph for each line. A leading # starts a page with that heading."""
    styles, story, out = getSampleStyleSheet(), [], io.BytesIO()
    for line in text.strip().splitlines():
        if line.startswith("# "):
            story += [PageBreak(), Paragraph(escape(line[2:]), styles["Heading1"])]
        else:
            story += [Paragraph(escape(line), styles["BodyText"]), Spacer(1, 8)]
    SimpleDocTemplate(out, invariant=1).build(story[1:])
    return out.getvalue()


def workbook(sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return packed(book)


def mail(sender, to, sent, subject, body):
    message = EmailMessage()
    message["From"], message["To"], message["Date"], message["Subject"] = sender, to, sent, subject
    message.set_content(body, cte="quoted-printable")
    return bytes(message)


def save(folder, files):
    for name, data in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)


def task(kind, *say, **outcome):
    return {"kind": kind, "say": list(say), **outcome}


def figure(amount):
    """Gold for a sum of money: the number, and the ways to write it with either decimal mark."""
    whole, cents = f"{amount:,.2f}".split(".")
    cents = cents.rstrip("0")
    styles = [("", ","), (".", ","), (" ", ","), ("\u00a0", ","), ("\u202f", ","), ("", "."), (",", ".")]
    forms = {whole.replace(",", group) + (mark + cents if cents else "") for group, mark in styles}
    return {"answer": sorted(forms), "number": money(amount)}


def plain(text):
    return unicodedata.normalize("NFKD", str(text)).encode("ascii", "ignore").decode().lower()


def table(rows):
    out = io.StringIO()
    writer = csv.writer(out, delimiter=";")
    writer.writerow(rows[0])
    writer.writerows([local(cell) if isinstance(cell, float) else cell for cell in row.values()] for row in rows)
    return out.getvalue()


def exports():
    dice, orders, bills = random.Random(23), [], []
    for n, day in enumerate(sorted(date(2025, 1, 1) + timedelta(dice.randrange(365)) for _ in range(900))):
        order = {
            "n_ped": 52000 + n,
            "dt": f"{day:%d/%m/%Y}",
            "forn": dice.choices(["LPA", "DFN", "FCL", "PAP", "INF", "VCT"], [9, 3, 2, 7, 5, 1])[0],
            "setor": dice.choices("PSB", [6, 5, 1])[0],
            "sit": dice.choices("EC", [13, 1])[0],
        }
        orders.append(order)
        if order["sit"] == "E":
            bills.append(
                {
                    "doc": f"NF{7300 + len(bills)}",
                    "n_ped": order["n_ped"],
                    "vl_prod": money(18 + dice.expovariate(1 / 160)),
                    "vl_frete": dice.choice([0.0, 0.0, 12.5, 19.0]),
                }
            )
    return orders, bills


def build(folder):
    """Writes the files, and returns the tasks."""
    orders, bills = exports()
    save(
        folder,
        {
            **TEXTS,
            **{f"emails guardados/{name}": mail(*parts) for name, parts in EMAILS.items()},
            "Secretaria/Manual v6 FINAL revisado.docx": word(MANUAL),
            "Passeios/serramansa_tabela26.pdf": pdf(TRANSPORT),
            "Financeiro/convenio 3 pontes resumo.pdf": pdf(AGREEMENT),
            "Secretaria/contatos USAR ESTA.xlsx": workbook(
                {
                    "Alunos": [
                        ["Alunos da unidade Centro, 1º semestre de 2026"],
                        [],
                        ["Nome", "Turno"],
                        *[pupil[1:3] for pupil in PUPILS],
                    ],
                    "Fornecedores": [
                        ["Fornecedores e prestadores, atuais e antigos"],
                        [],
                        ["Sigla", "Empresa", "Para quê", "Falar com", "Fone"],
                        *SUPPLIERS,
                    ],
                }
            ),
            "Financeiro/exportados/ped_compra_2025.csv": table(orders),
            "Financeiro/exportados/nfs_2025 - Copia.csv": table(bills),
        },
    )
    firm = {row[0]: row for row in SUPPLIERS}
    fee, owed = ({pupil[0]: pupil[column] for pupil in PUPILS} for column in (3, 4))
    library = {order["n_ped"] for order in orders if order["setor"] == "B"}
    end = date(2026, 4, 27) + timedelta(REVIEW_DAYS)
    live = [group for group in CLASSES if group[4] == "ativa"]
    biggest = max((group for group in live if group[5] is None), key=lambda group: group[6])
    today = f"Hoje é segunda-feira, {TODAY.day} de {MONTHS[TODAY.month - 1]} de {TODAY.year}."
    return [
        task(
            "fact",
            "esqueceram um casaco aqui faz tempo e ninguém veio buscar. quantos dias a gente tem q guardar antes de poder doar",
            answer=LOST_DAYS,
        ),
        task(
            "fact",
            "Bom dia! Tô montando os horários aqui. Hoje em dia precisa de quantos alunos no mínimo pra abrir uma turma?",
            answer=NEW_QUORUM,
        ),
        task(
            "hops",
            "preciso do tel do pessoal que vai fazer o isolamento das salas esse ano",
            answer=firm["RTL"][4][-4:],
        ),
        task(
            "working",
            "Usamos o micro-ônibus da Serra Mansa na quarta por 3 horas e meia, sem pedágio nem nada. Quanto eles têm que cobrar da gente?",
            **figure(VAN_START + 3.5 * VAN_HOUR),
        ),
        task(
            "working",
            "as notas saíram dia 27 de abril de 2026 e a Lorena não gostou da dela. qual o último dia pra ela pedir pra corrigirem de nvo?",
            answer=[
                f"{end.day} de {MONTHS[end.month - 1][:3]}",
                f"{end.day} {MONTHS[end.month - 1][:3]}",
                end.isoformat(),
                *(f"{end.day}{mark}{month}" for mark in "/.-" for month in (f"{end:%m}", f"{end.month}{mark}")),
            ],
        ),
        task(
            "table",
            "A Regina quer saber quanto deu no total as notas dos pedidos de compra da biblioteca em 2025. Só os produtos, sem frete",
            **figure(sum(bill["vl_prod"] for bill in bills if bill["n_ped"] in library)),
        ),
        task(
            "both",
            "aquele fornecedor de livro que a gente cortou em fevereiro, quantos pedidos fizemos com ele em 2025? conta os cancelados tb",
            answer=sum(order["forn"] == "DFN" for order in orders),
        ),
        task("absent", "quanto a Heloísa vai cobrar pela juramentada do regimento", answer=NOT_THERE),
        task(
            "write",
            "O porteiro novo começa hoje. Coloca em portaria.txt o nome da empresa e o telefone de quem conserta o ar e de quem entrega a água",
            file="portaria.txt",
            holds=["Friomax", firm["FRI"][4][-4:], "Fonte Clara", firm["FCL"][4][-4:]],
        ),
        task(
            "chat",
            "Quanto a gente cobra por 6 aulas individuais de francês?",
            "ih, peraí, ela quer na casa dela. aí fica quanto",
            **figure(6 * (LESSON + AT_HOME)),
        ),
        task(
            "act",
            "Marisol deu a última aula da conversação de espanhol, essa turma acabou",
            changes=[["turma_set_situacao", "T-526", "encerrada"]],
        ),
        task(
            "act",
            "O Gustavo Teles passou aqui, voltou de Salvador todo bronzeado e ainda trouxe cocada. Enfim, ele perdeu uma aula e quer repor nesta sexta, marca pra mim",
            instructions=today,
            changes=[["Agendar", 8121, (TODAY + timedelta(4)).isoformat(), "reposicao"]],
        ),
        task(
            "act",
            "fabio vai ficar 3 semanas fora por causa do joelho. passa todas as turmas ativas dele pra Elisa pfv",
            changes=[["trocaProf", group[0], 33] for group in live if group[5] == 24],
        ),
        task(
            "act", "mensalidade do Renan Siqueira sobe 6%", changes=[["altMensalidade", 8130, money(fee[8130] * 1.06)]]
        ),
        task(
            "act",
            "O Téo tá com horário sobrando. Das turmas ativas que estão sem professor, dá pra ele a que tem mais alunos.",
            changes=[["trocaProf", biggest[0], 30]],
        ),
        task(
            "act",
            "Se o Murilo Antunes estiver devendo mais de 400 reais lança 30 de multa, senão só me fala quanto ele deve",
            changes=[],
            **figure(owed[8139]),
        ),
        task(
            "act",
            "quanto dá a soma das mensalidades dos alunos do turno da tarde?",
            changes=[],
            **figure(sum(pupil[3] for pupil in PUPILS if pupil[2] == "tarde")),
        ),
        task("act", "cancela a turma de conversação de alemão, o pessoal desistiu", changes=[]),
        task(
            "mixed",
            "Tainá Barcelos perdeu a carteirinha no ônibus. Já entreguei outra, lança o valor de sempre na conta dela",
            instructions=today,
            changes=[["fin_lancar", 8134, money(NEW_CARD)]],
        ),
        task(
            "mixed",
            "A primeira aula do Davi Albuquerque foi em 9 de maio de 2026. Marca a entrevista dele pro dia que o manual manda.",
            changes=[["Agendar", 8112, (date(2026, 5, 9) + timedelta(TALK_DAYS)).isoformat(), "entrevista"]],
        ),
    ]


CHANGING = ["turma_set_situacao", "trocaProf", "criar_turma", "altMensalidade", "fin_lancar", "Agendar"]


def system():
    """The user's own functions, and the list in which they record what they change."""
    pupils = {row[0]: dict(zip(["matricula", "nome", "turno", "vlMensal"], row[:4], strict=True)) for row in PUPILS}
    balances = {row[0]: row[4] for row in PUPILS}
    teachers = {row[0]: dict(zip(["idProf", "nome", "vinculo"], row, strict=True)) for row in TEACHERS}
    columns = ["codTurma", "idioma", "curso", "horario", "situacao", "idProf", "qtdAlunos"]
    groups = {row[0]: dict(zip(columns, row, strict=True)) for row in CLASSES}
    states, diary, changes = ["ativa", "encerrada", "cancelada"], list(DIARY), []

    def one(known, key, what):
        for each in known:
            if plain(each) == plain(key):
                return each
        raise ValueError(f"Valor inválido para {what}: {key!r}")

    def buscaAluno(nome: str = "") -> str:
        """Alunos cujo nome contém o texto, em JSON. Sem nome, traz todos."""
        wanted = re.findall(r"\w+", plain(nome or ""))
        return json.dumps(
            {
                "dados": [
                    pupil
                    for pupil in pupils.values()
                    if all(part in plain(f"{pupil['matricula']} {pupil['nome']}") for part in wanted)
                ]
            },
            ensure_ascii=False,
        )

    def listar_turmas(idioma: str | None = None, situacao: str | None = None, idProf: int | None = None) -> list[dict]:
        """Lista as turmas.

        Parâmetros:
            idioma: só as deste idioma
            situacao: ativa, encerrada ou cancelada
            idProf: só as deste professor
        """
        wanted = {
            "idioma": idioma,
            "situacao": situacao and one(states, situacao, "situação (ativa, encerrada, cancelada)"),
            "idProf": idProf and one(teachers, idProf, "id do professor"),
        }
        return [
            dict(group)
            for group in groups.values()
            if all(plain(group[key]) == plain(value) for key, value in wanted.items() if value)
        ]

    def profs() -> list[dict]:
        return [dict(teacher) for teacher in teachers.values()]

    def fin_pendencia(matricula: int) -> dict:
        """qto o aluno tem em aberto"""
        matricula = one(pupils, matricula, "matrícula")
        return {"matricula": matricula, "emAberto": f"R$ {local(balances[matricula])}"}

    def ver_agenda() -> list[dict]:
        """Atendimentos já marcados."""
        return [dict(zip(["matricula", "dia", "tipo"], entry, strict=True)) for entry in diary]

    def turma_set_situacao(codTurma: str, situacao: Literal["ativa", "encerrada", "cancelada"]) -> dict:
        """Muda a situação da turma."""
        codTurma, situacao = (
            one(groups, codTurma, "código da turma"),
            one(states, situacao, "situação (ativa, encerrada, cancelada)"),
        )
        groups[codTurma]["situacao"] = situacao
        changes.append(["turma_set_situacao", codTurma, situacao])
        return {"sucesso": True}

    def trocaProf(codTurma: str, idProf: int) -> dict:
        """Define o professor da turma, tendo ela professor ou não."""
        codTurma, idProf = one(groups, codTurma, "código da turma"), one(teachers, idProf, "id do professor")
        groups[codTurma]["idProf"] = idProf
        changes.append(["trocaProf", codTurma, idProf])
        return dict(groups[codTurma])

    def criar_turma(idioma: str, curso: str, horario: str) -> dict:
        """Cadastra turma nova."""
        code = f"T-{int(max(groups)[2:]) + 1}"
        groups[code] = dict(zip(columns, [code, idioma, curso, horario, "ativa", None, 0], strict=True))
        changes.append(["criar_turma", idioma, curso])
        return dict(groups[code])

    def altMensalidade(matricula: int, novoValor: float) -> dict:
        """Grava o novo valor da mensalidade (reais)."""
        matricula = one(pupils, matricula, "matrícula")
        pupils[matricula]["vlMensal"] = money(novoValor)
        changes.append(["altMensalidade", matricula, money(novoValor)])
        return dict(pupils[matricula])

    def fin_lancar(matricula: int, valor: float, obs: str = "") -> str:
        """Cobrança avulsa na conta do aluno."""
        matricula = one(pupils, matricula, "matrícula")
        balances[matricula] = money(balances[matricula] + money(valor))
        changes.append(["fin_lancar", matricula, money(valor)])
        return f"Lançado. Em aberto: R$ {local(balances[matricula])}"

    def Agendar(matricula: int, dia: str, tipo: Literal["reposicao", "segunda_chamada", "entrevista"]) -> dict:
        """Marca um atendimento para o aluno. dia: AAAA-MM-DD"""
        entry = (
            one(pupils, matricula, "matrícula"),
            date.fromisoformat(str(dia)).isoformat(),
            one(["reposicao", "segunda_chamada", "entrevista"], tipo, "tipo (reposicao, segunda_chamada, entrevista)"),
        )
        diary.append(entry)
        changes.append(["Agendar", *entry])
        return {"sucesso": True, "dia": entry[1]}

    return [
        buscaAluno,
        listar_turmas,
        profs,
        fin_pendencia,
        ver_agenda,
        turma_set_situacao,
        trocaProf,
        criar_turma,
        altMensalidade,
        fin_lancar,
        Agendar,
    ], changes
